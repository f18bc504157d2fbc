// A job's result in words.

import { make } from "./dom.js";
import { percent, whole, withInterval } from "./format.js";

/** @typedef {(Node | string)[]} Words */

/** @param {Mean} score @returns {string} */
export const meanText = ({ mean, ci95 }) => withInterval(mean, ci95, whole);

/** @param {string} lead @param {Figures} score @param {Version} version Whose it is. @param {string} [more] @returns {Words} */
export function scored(lead, score, version, more = "") {
  const all = version.score ?? score;
  const details = [
    `Mean of ${whole(score.games)} unseen ${score.games === 1 ? "game" : "games"}${score.ci95 ? ", with its 95% interval" : ""}.`,
    `Median ${whole(score.median)}; ${percent(score.reached2048 / score.games)} reach 2048.`,
    score.truncated ? `The move cap ended ${whole(score.truncated)}.` : "",
    all.games > score.games ? `With its other games, ${whole(all.games)} in all, it averages ${meanText(all)}.` : "",
  ];
  return [lead, make("strong", {}, meanText(score)), make("span", { class: "note" }, [...details, more].join(" "))];
}

/** @param {Losses} found @returns {Words} */
export function losses({ objective, terms }) {
  // With a goal, a loss is of the chance to win, which is a share already.
  const whole = objective.name === "mean" ? objective.value : 1;
  const share = (/** @type {number} */ loss) => percent(Math.round((100 * loss) / whole) / 100 + 0);
  const row = (/** @type {Losses["terms"][number]} */ { term, loss, ci95, verdict }) =>
    make("tr", {}, ...[term, withInterval(loss, ci95, share), verdict].map((text) => make("td", {}, text)));
  const figure = objective.name === "mean" ? "score" : "win rate";
  const head = make("tr", {}, ...["Without", `the ${figure} falls by`, "verdict"].map((text) => make("th", {}, text)));
  return [make("table", {}, head, ...terms.map(row))];
}
