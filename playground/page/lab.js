// Scoring, tuning and ablating, one job at a time.

import { Refusal, ask } from "./api.js";
import { curve } from "./curve.js";
import { button, find, input, make, onSubmit, part } from "./dom.js";
import { Problem } from "./fields.js";
import { entry, percent, whole, withInterval } from "./format.js";

/** @import { Draft } from "./draft.js" */
/** @import { Game } from "./game.js" */

const KINDS = /** @type {const} */ (["score", "tune", "ablate"]);
const progress = find("job-progress", HTMLProgressElement);

/** @param {Draft} draft @param {Game} game @returns {void} */
export function labPanel(draft, game) {
  const problem = new Problem("lab-problem");
  let isBusy = false;
  /** The version whose figures are shown without its name. @type {Version | undefined} */
  let described;
  const enable = () => KINDS.forEach((kind) => (button(`${kind}-start`).ariaDisabled = String(isBusy)));
  draft.addEventListener("change", () => {
    // A network has no terms to tune or to remove.
    for (const id of ["tune-form", "ablate-form"]) part(id).hidden = Boolean(draft.checked?.weights.network);
    part("job-result").hidden = Boolean(described) && described !== draft.version;
  });

  /** @param {(typeof KINDS)[number]} kind @returns {Promise<void>} */
  const start = async (kind) => {
    if (isBusy) return;
    isBusy = true;
    enable();
    problem.clear();
    const [frozen, games, follow] = [await draft.freeze(), input(`${kind}-games`), follower(problem)];
    // Another tab may edit that version meanwhile.
    const played = frozen && { ...frozen };
    [described, part("job-result").hidden] = [undefined, false];
    /** @param {JobNews} news @returns {void} */
    const take = (news) => {
      follow(news);
      if (news.done && played) draft.settled().then(() => conclude(news, played));
    };
    /** @param {JobNews} news @param {Version} played @returns {void} */
    const conclude = (news, played) => {
      const version = draft.versions.add(played, played.name, played.isTuned);
      if (news.checked) return void (described = offer(news, news.checked, version, draft));
      draft.versions.score(version, news.score);
      say(
        ...(news.losses
          ? losses(news.losses)
          : news.score
            ? scored(news.start ? "Nothing beat the start, which scores " : "Score: ", news.score)
            : ["Stopped."]),
      );
      [described, part("job-result").hidden] = [version, version !== draft.version];
    };
    const request = {
      ask: kind,
      weights: played?.weights,
      seed: game.seed,
      games: entry(games.value),
      refine: played?.isTuned,
    };
    await ask(request, take).catch((error) => {
      say("");
      problem.show(error, error instanceof Refusal && error.field === "games" ? games : undefined);
    });
    if (document.activeElement === button("job-stop")) button(`${kind}-start`).focus();
    [isBusy, part("job").hidden] = [false, true];
    enable();
  };
  KINDS.forEach((kind) => onSubmit(`${kind}-form`, () => start(kind)));
}

/** Shows the progress of one job. @param {Problem} problem @returns {(news: JobNews) => void} */
function follower(problem) {
  /** @type {Generation[]} */
  const generations = [];
  return (news) => {
    if (news.job && news.games) {
      [progress.max, progress.value, part("job").hidden, part("fitness").hidden] = [news.games, 0, false, true];
      button("job-stop").onclick = () =>
        ask({ ask: "stop", job: news.job }, () => {}).catch((error) => problem.show(error));
      say("Playing…");
    }
    if (news.played && progress.hasAttribute("value")) progress.value = news.played;
    if (news.generation) {
      generations.push(news.generation);
      part("fitness").hidden = false;
      part("curve").replaceChildren(curve(generations, progress.max, part("curve").clientWidth));
    }
    if (news.scoring) {
      progress.removeAttribute("value");
      say("Scoring the result on unseen games…");
    }
  };
}

/**
 * Keeps a tune's result as a version. It is loaded only if it is scored, and its start is still in play.
 * @param {JobNews} news @param {Checked} checked @param {Version} from @param {Draft} draft
 * @returns {Version | undefined} The result, if it is loaded.
 */
function offer({ score, start }, checked, from, draft) {
  draft.versions.score(from, start);
  const version = draft.versions.add(checked, `${from.name.replace(/-tuned(-\d+)?$/, "")}-tuned`, true);
  draft.versions.score(version, score);
  const use = make("button", {}, "Use the result");
  use.addEventListener("click", () => draft.choose(version));
  if (!score || !start) return void say(`Stopped. The best guess so far is kept as ${version.name}, unscored. `, use);
  const isLoaded = draft.version === from;
  const lead = `Tuned from ${withInterval(start.mean, start.ci95, whole)} to `;
  say(...scored(lead, score, `The result is ${isLoaded ? "loaded" : "kept"} as ${version.name}.`), isLoaded ? "" : use);
  if (isLoaded) draft.choose(version);
  return isLoaded ? version : undefined;
}

/** @param {string} lead @param {Figures} score @param {string} [more] @returns {(Node | string)[]} */
function scored(lead, score, more = "") {
  const details = [
    `Mean of ${whole(score.games)} unseen ${score.games === 1 ? "game" : "games"}${score.ci95 ? ", with its 95% interval" : ""}.`,
    `Median ${whole(score.median)}; ${percent(score.reached2048 / score.games)} reach 2048.`,
    score.truncated ? `The move cap ended ${whole(score.truncated)}.` : "",
  ];
  return [
    lead,
    make("strong", {}, withInterval(score.mean, score.ci95, whole)),
    make("span", { class: "note" }, [...details, more].join(" ")),
  ];
}

/** @param {Losses} found @returns {(Node | string)[]} */
function losses({ objective, terms }) {
  // With a goal, a loss is of the chance to win, which is a share already.
  const whole = objective.name === "mean" ? objective.value : 1;
  const share = (/** @type {number} */ loss) => percent(Math.round((100 * loss) / whole) / 100 + 0);
  const row = (/** @type {Losses["terms"][number]} */ { term, loss, ci95, verdict }) =>
    make("tr", {}, ...[term, withInterval(loss, ci95, share), verdict].map((text) => make("td", {}, text)));
  const figure = objective.name === "mean" ? "score" : "win rate";
  const head = make("tr", {}, ...["Without", `the ${figure} falls by`, "verdict"].map((text) => make("th", {}, text)));
  return [make("table", {}, head, ...terms.map(row))];
}

/** @param {(Node | string)[]} parts @returns {void} */
function say(...parts) {
  part("job-result").replaceChildren(...parts);
}
