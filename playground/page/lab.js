// Scoring, tuning, ablating and reviewing, one job at a time.

import { Refusal } from "./api.js";
import { button, input, make, onSubmit, part } from "./dom.js";
import { Problem } from "./fields.js";
import { entry, phaseNames, whole } from "./format.js";
import { forget, reloadedTune, runJob, unfinishedTunes } from "./job.js";
import { losses, meanText, scored } from "./results.js";
import { reviewed } from "./review.js";
import { haveSameRules, newId, originOf } from "./versions.js";

/** @import { Draft } from "./draft.js" */
/** @import { Game } from "./game.js" */
/** @import { Job } from "./job.js" */
/** @import { Words } from "./results.js" */

const KINDS = /** @type {const} */ (["score", "tune", "ablate", "review"]);

const FEW_GAMES = 20;

/** @param {Weights} weights @returns {boolean} */
const isDeep = ({ search }) => Boolean(search?.nodes) || Number(search?.depth) > 2;

export class Lab {
  #problem = new Problem("lab-problem");
  #isBusy = false;
  /** The result on show is hidden while any other version is in play. @type {(Version | undefined)[] | undefined} */
  #about;
  #draft;
  #game;

  /** @param {Draft} draft @param {Game} game */
  constructor(draft, game) {
    this.#draft = draft;
    this.#game = game;
    for (const kind of KINDS) onSubmit(`${kind}-form`, () => this.#begin(kind));
    draft.addEventListener("change", () => {
      this.#problem.clear();
      this.#show();
    });
  }

  /** Goes on with a tune that a reload cut short, and offers any others that are unfinished. @returns {void} */
  resume() {
    const reloaded = reloadedTune();
    if (reloaded) this.#whileBusy(() => this.#run(reloaded));
    this.#offerUnfinished(reloaded);
  }

  /** @param {Job} [running] @returns {void} */
  #offerUnfinished(running) {
    const offers = unfinishedTunes().flatMap((job) => {
      if (job.id === running?.id) return [];
      const [go, discard] = ["Go on", "Discard"].map((text) => make("button", {}, text));
      const played = whole(job.generations?.at(-1)?.games ?? 0);
      const text = `A tune of ${job.version.name} is unfinished, after ${played} games.`;
      const offer = make("p", { class: "row" }, text, go, discard);
      go.addEventListener("click", () => this.#whileBusy(() => this.#run(job)));
      discard.addEventListener("click", () => (forget(job), offer.remove()));
      return offer;
    });
    part("unfinished").replaceChildren(...offers);
  }

  /** @returns {void} */
  #show() {
    const { checked, version, phase } = this.#draft;
    for (const kind of KINDS) button(`${kind}-start`).ariaDisabled = String(this.#isBusy);
    // A network has no terms to tune or to remove.
    for (const id of ["tune-form", "ablate-form"]) part(id).hidden = Boolean(checked?.weights.network);
    const phases = checked ? phaseNames(checked.weights) : [];
    part("tuned-phase").textContent = phases.length > 1 ? `It tunes the numbers for ${phases[phase]}.` : "";
    part("outcome").hidden = !(this.#about?.includes(version) ?? true);
  }

  /** @param {() => Promise<unknown>} work @param {HTMLElement} [games] The field of its number of games. @returns {Promise<void>} */
  async #whileBusy(work, games) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#problem.clear();
    this.#show();
    await work().catch((error) =>
      this.#problem.show(error, error instanceof Refusal && error.field === "games" ? games : undefined),
    );
    this.#isBusy = false;
    this.#show();
  }

  /** @param {Job["kind"]} kind @returns {Promise<void>} */
  #begin(kind) {
    const box = kind === "review" ? undefined : input(`${kind}-games`);
    return this.#whileBusy(async () => {
      // A seed that was just typed may not be in play yet.
      await this.#game.settled();
      const version = { ...(await this.#draft.freeze()) };
      const phase = kind === "tune" && this.#draft.phase ? this.#draft.phase - 1 : undefined;
      await this.#run({ id: newId(), kind, version, course: this.#game.course, games: box && entry(box.value), phase });
    }, box);
  }

  /** @param {Job} job @returns {Promise<void>} */
  async #run(job) {
    const { versions } = this.#draft;
    [this.#about, part("fitness").hidden] = [undefined, true];
    part("job-result").replaceChildren();
    this.#offerUnfinished(job);
    this.#show();
    const news = await runJob(job, "Playing…").catch((error) => {
      this.#offerUnfinished();
      throw error;
    });
    await this.#draft.settled();
    const [version, hasBaseline] = [versions.add(job.version), Boolean(versions.baseline)];
    await versions.score(version, news.start ?? news.score);
    // A review leads to positions, which other rules would not give.
    this.#about = news.review ? [version] : [version, this.#draft.version];
    const lead = version === this.#draft.version || news.checked ? "" : `For ${version.name}: `;
    const words = news.checked
      ? await this.#offerTuned(job, news, news.checked, version)
      : news.review
        ? reviewed(news.review, job.course, this.#game)
        : wordsOf(news, version);
    part("job-result").replaceChildren(lead, ...words);
    forget(job);
    this.#show();
    if (news.score && !hasBaseline) await this.#makeBaseline(version, job.course, news.score.games);
  }

  /**
   * Keeps a tune's result as a version. It is loaded only if it is scored, and its start is in play with nothing typed.
   * @param {Job} job @param {JobNews} news @param {Checked} checked @param {Version} from @returns {Promise<Words>}
   */
  async #offerTuned(job, { score, start }, { weights, rules }, from) {
    const draft = this.#draft;
    const name = `${from.name.replace(/-tuned(-\d+)?$/, "")}-tuned`;
    const origin = from.origin ?? originOf(from, from.name, from.isTuned);
    const version = draft.versions.add({ weights, rules, name, isTuned: true, origin, shapes: from.shapes });
    await draft.versions.score(version, score);
    const use = make("button", {}, "Use the result");
    use.addEventListener("click", () => draft.choose(version, use));
    this.#about = [from, version, draft.version];
    if (!score || !start) return [`Stopped. The best guess so far is kept as ${version.name}, unscored. `, use];
    const isLoaded = draft.version === from && !part("weights").querySelector("[aria-invalid]");
    if (isLoaded) await draft.choose(version);
    const phase = weights.phases ? `It tuned the numbers for ${phaseNames(weights)[(job.phase ?? -1) + 1]}. ` : "";
    const more = `${phase}The result is ${isLoaded ? "loaded" : "kept"} as ${version.name}.`;
    return [...scored(`Tuned from ${meanText(start)} to `, score, version, more), isLoaded ? "" : use];
  }

  /**
   * Scores the player before any edit, so that a first score has something to stand against.
   * @param {Version} version @param {Course} course @param {number} games @returns {Promise<void>}
   */
  async #makeBaseline(version, course, games) {
    const { versions } = this.#draft;
    if (!version.origin || !haveSameRules(version, version.origin)) return versions.makeBaseline(version);
    const origin = { ...version.origin, id: newId() };
    // A deep search would take far longer than the score that was asked for.
    const isSlower =
      isDeep(origin.weights) && JSON.stringify(origin.weights.search) !== JSON.stringify(version.weights.search);
    const status = `Scoring ${origin.name}, the baseline…`;
    const { score } = await runJob(
      { id: newId(), kind: "score", version: origin, course, games: isSlower ? Math.min(games, FEW_GAMES) : games },
      status,
    );
    const baseline = score ? versions.add(origin) : version;
    await versions.score(baseline, score);
    versions.makeBaseline(baseline);
  }
}

/** Those of a job that made no new weights. @param {JobNews} news @param {Version} version @returns {Words} */
function wordsOf(news, version) {
  if (news.losses) return losses(news.losses);
  if (news.start) return scored("Nothing beat the start, which scores ", news.start, version);
  return news.score ? scored("Score: ", news.score, version) : ["Stopped."];
}
