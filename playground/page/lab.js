// Scoring and tuning, one job at a time.

import { Refusal, ask } from "./api.js";
import { curve } from "./curve.js";
import { button, find, input, make, onSubmit, part } from "./dom.js";
import { Problem } from "./fields.js";
import { entry, percent, whole } from "./format.js";

/** @import { Draft } from "./draft.js" */
/** @import { Game } from "./game.js" */

const KINDS = /** @type {const} */ (["score", "tune"]);
const progress = find("job-progress", HTMLProgressElement);

/** @param {Draft} draft @param {Game} game @returns {void} */
export function labPanel(draft, game) {
  const problem = new Problem("lab-problem");
  let isBusy = false;
  const enable = () =>
    KINDS.forEach((kind) => (button(`${kind}-start`).ariaDisabled = String(isBusy || !draft.isValid)));
  draft.addEventListener("change", enable);

  /** @param {(typeof KINDS)[number]} kind @returns {Promise<void>} */
  const start = async (kind) => {
    const [checked, games] = [await draft.settled(), input(`${kind}-games`)];
    if (!checked || isBusy) return;
    isBusy = true;
    enable();
    problem.clear();
    try {
      await ask(
        { ask: kind, weights: checked.weights, seed: game.seed, games: entry(games.value) },
        follower(checked, draft, problem),
      );
    } catch (error) {
      say("");
      problem.show(error, error instanceof Refusal && error.field === "games" ? games : undefined);
    }
    if (document.activeElement === button("job-stop")) button(`${kind}-start`).focus();
    [isBusy, part("job").hidden] = [false, true];
    enable();
  };
  KINDS.forEach((kind) => onSubmit(`${kind}-form`, () => start(kind)));
}

/** Shows the news of one job. @param {Checked} start @param {Draft} draft @param {Problem} problem @returns {(news: JobNews) => void} */
function follower(start, draft, problem) {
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
    if (news.checked) draft.adopt(news.checked);
    if (news.done) report(news, start.weights.name ?? "These weights");
  };
}

/** @param {JobNews} news @param {string} name @returns {void} */
function report({ score, start, improved, checked }, name) {
  if (!score) return say(checked ? "Stopped. The best guess so far is loaded, unscored." : "Stopped.");
  const lead = !start
    ? `${name}: `
    : improved
      ? `Tuned from ${mean(start)} to `
      : "Nothing beat the start, which scores ";
  const details = [
    `Mean of ${whole(score.games)} ${start ? "unseen " : ""}${score.games === 1 ? "game" : "games"}${score.ci95 ? ", with its 95% interval" : ""}.`,
    `Median ${whole(score.median)}; ${percent(score.reached2048 / score.games)} reach 2048.`,
    score.truncated ? `The move cap ended ${whole(score.truncated)}.` : "",
    improved ? "The result is loaded." : "",
  ];
  say(lead, make("strong", {}, mean(score)), make("span", { class: "note" }, details.join(" ")));
}

/** @param {Figures} figures @returns {string} */
function mean({ mean, ci95 }) {
  return `${whole(mean)} ${ci95 ? `(${whole(ci95[0])} to ${whole(ci95[1])})` : "(no interval)"}`;
}

/** @param {(Node | string)[]} parts @returns {void} */
function say(...parts) {
  part("job-result").replaceChildren(...parts);
}
