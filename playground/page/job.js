// Running a job, with its progress and its Stop button. A tune is kept as it goes, so that it outlasts the page.

import { Refusal, ask } from "./api.js";
import { curve } from "./curve.js";
import { button, find, part } from "./dom.js";
import { keep, kept, keptOverReload, keysFrom } from "./storage.js";

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {"score" | "tune" | "ablate" | "review"} kind
 * @property {Version} version As it was when the job began, since another tab may edit it meanwhile.
 * @property {Course} course The game on the board, whose seed every job uses.
 * @property {Entry} [games]
 * @property {number} [phase] The index of the phase to tune.
 * @property {string} [checkpoint]
 * @property {Generation[]} [generations] Those up to the checkpoint.
 */

const KEY = "tune:";
const progress = find("job-progress", HTMLProgressElement);

/** The tunes that a page did not finish. @returns {Job[]} */
export const unfinishedTunes = () => keysFrom(KEY).flatMap((key) => /** @type {Job[]} */ (kept(key) ?? []));

/** The one that this tab was running until it was reloaded. @returns {Job | undefined} */
export const reloadedTune = () => unfinishedTunes().find(({ id }) => id === keptOverReload("tune"));

/** @param {Job} job @returns {void} */
export const forget = (job) => keep(KEY + job.id, undefined);

/** Gives the job's last news. @param {Job} job @param {string} status What it is doing. @returns {Promise<JobNews>} */
export async function runJob(job, status) {
  const { kind, version, course, games, phase, checkpoint } = job;
  const details = kind === "review" ? course : { seed: course.seed, games, refine: version.isTuned, phase, checkpoint };
  let hasCheckpoint = Boolean(checkpoint);
  const generations = [...(job.generations ?? [])];
  /** @type {JobNews} */
  let last = {};
  /** @param {JobNews} news @returns {void} */
  const follow = (news) => {
    last = news;
    if (news.job && news.games) {
      [progress.max, progress.value, part("job").hidden, part("job-status").textContent] = [
        news.games,
        0,
        false,
        status,
      ];
      // If the server is lost, the job's own request says so.
      button("job-stop").onclick = () => ask({ ask: "stop", job: news.job }, () => {}).catch(() => {});
    }
    if (news.played && progress.hasAttribute("value")) progress.value = news.played;
    if (news.generation) {
      generations.push(news.generation);
      drawSoon(generations);
    }
    hasCheckpoint ||= Boolean(news.checkpoint);
    if (news.checkpoint) keep(KEY + job.id, { ...job, checkpoint: news.checkpoint, generations });
    if (news.scoring) {
      progress.removeAttribute("value");
      part("job-status").textContent = "Scoring the result on unseen games…";
    }
  };
  if (kind === "tune") {
    keep(KEY + job.id, job);
    keep("tune", job.id, "sessionStorage");
  }
  try {
    await ask({ ask: kind, weights: version.weights, ...details }, follow);
    if (!last.done) throw new Refusal("the server ended this without a result", "server");
    return last;
  } catch (error) {
    if (!hasCheckpoint) forget(job);
    throw error;
  } finally {
    if (document.activeElement === button("job-stop")) button(`${kind}-start`).focus();
    part("job").hidden = true;
  }
}

let drawing = 0;

/** Generations may come faster than frames. @param {Generation[]} generations @returns {void} */
function drawSoon(generations) {
  const budget = progress.max;
  cancelAnimationFrame(drawing);
  drawing = requestAnimationFrame(() => {
    part("fitness").hidden = false;
    part("curve").replaceChildren(curve(generations, budget, part("lab-title").clientWidth));
  });
}
