// The player and the position that the page opens with: those of its address, or of the last visit.

import { keep, kept } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Course, Game } from "./game.js" */
/** @typedef {Course & { server: string, serverSeed: string, weights: Weights, name: string, isTuned: boolean }} Visit */

/** Browsers limit how often the address may change. */
const SAVING_MILLISECONDS = 120;

/** @param {Draft} draft @param {Game} game @returns {Promise<void>} */
export async function resumeVisit(draft, game) {
  const { players, seed } = draft.catalog;
  // A server that was started for another player opens with that, and one with another seed with that seed's game.
  const server = JSON.stringify(players[0]);
  const open = async () => {
    const address = new URLSearchParams(location.hash.slice(1));
    const shared = players.find(({ name }) => name === address.get("player"));
    /** @type {Visit | undefined} */
    const last = kept("visit");
    const source = shared ?? (last?.server === server && last.weights ? last : undefined);
    const course = shared
      ? { seed: address.get("seed") ?? seed, board: address.get("board"), moves: address.get("moves") ?? "" }
      : last?.serverSeed === seed
        ? last
        : { seed, board: null, moves: "" };
    if (source) await draft.choose(source);
    if (source && course && draft.checked) await game.resume(course);
    else await draft.choose(players[0]);
    if (address.has("player") && !shared)
      draft.problem.show(`the address names ${address.get("player")}, which this server does not offer`);
  };
  await open();
  addEventListener("hashchange", open);

  let [timer, saved] = [0, -Infinity];
  const save = () => {
    [timer, saved] = [0, performance.now()];
    if (!game.frame || !draft.checked) return;
    const [{ seed, board, moves }, { name, isTuned, player }] = [game.frame, draft];
    keep("visit", {
      server,
      serverSeed: draft.catalog.seed,
      seed,
      board,
      moves,
      name,
      isTuned,
      weights: draft.checked.weights,
    });
    const address =
      player && new URLSearchParams({ player: player.name, seed, ...(board && { board }), ...(moves && { moves }) });
    history.replaceState(null, "", address ? `#${address}` : location.pathname);
  };
  const saveSoon = () => {
    const pause = saved + SAVING_MILLISECONDS - performance.now();
    if (pause > 0) timer ||= setTimeout(save, pause);
    else save();
  };
  addEventListener("pagehide", () => timer && save());
  game.addEventListener("change", saveSoon);
  draft.addEventListener("change", saveSoon);
}
