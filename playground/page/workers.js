// Requests to the engine that the page holds as one file. Each kind of work has its own worker, and games one a core.

import { Lane } from "./lane.js";

export const hasEngine = Boolean(document.getElementById("engine"));

const JOBS = ["score", "tune", "ablate", "review"];
/** As the server has it. */
const MOST_SECONDS = 20;

/** Those that may take long, and so must not hold up the others. @type {Record<string, Lane>} */
const slow = { play: new Lane(), tree: new Lane(), export: new Lane() };
const [forms, jobs] = [new Lane(), new Lane()];
const players = Array.from({ length: navigator.hardwareConcurrency || 1 }, () => new Lane());
/** Ends the games of the job that is under way. */
let games = new AbortController();

/** @type {Transport} */
export async function askWorkers(request, hear, signal) {
  const order = { order: "ask", request, workers: players.length };
  if (request.ask === "stop") {
    games.abort();
    jobs.tell({ order: "stop" });
  } else if (JOBS.includes(request.ask)) {
    await runJob(order, hear, signal);
  } else {
    const lane = slow[request.ask] ?? forms;
    await lane.run(order, ({ answer }) => answer && hear(answer), signal, MOST_SECONDS);
  }
}

/**
 * Carries a job's tasks to the players, and their outcomes back.
 * @param {object} order @param {(answer: Answer) => void} hear @param {AbortSignal} [signal] @returns {Promise<void>}
 */
async function runJob(order, hear, signal) {
  const [idle, own] = [[...players], (games = new AbortController())];
  /** @param {WorkerMessage} message @returns {Promise<void>} */
  const carry = async ({ answer, first, task }) => {
    if (answer) return hear(answer);
    const player = /** @type {Lane} */ (idle.pop());
    /** @type {Answer | undefined} */
    let outcome;
    await player.run({ order: "play", task }, (message) => (outcome ??= message.answer), own.signal);
    idle.push(player);
    const played = outcome?.played ?? JSON.stringify({ Err: { cause: outcome?.error, is_players: false } });
    if (!own.signal.aborted) jobs.tell({ order: "deliver", first, played });
  };
  await jobs.run(order, carry, signal);
  own.abort();
}
