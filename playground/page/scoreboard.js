// The versions, with their scores and how each stands against a baseline.

import { answerTo } from "./api.js";
import { changes } from "./changes.js";
import { make, part } from "./dom.js";
import { whole, withInterval } from "./format.js";
import { meanText } from "./results.js";
import { haveSameRules } from "./versions.js";

/** @import { Draft } from "./draft.js" */

const CHANGES_SHOWN = 3;

/** @param {Draft} draft @returns {void} */
export function scoreboard(draft) {
  const { versions } = draft;
  /** @type {Map<Version, HTMLElement>} */
  const rows = new Map();
  let judged = "";
  const show = () => {
    const [scored, baseline] = [versions.all.filter(({ score }) => score), versions.baseline];
    for (const [version, row] of rows) {
      if (!versions.all.includes(version) && rows.delete(version)) row.remove();
    }
    for (const version of versions.all) {
      // Rows stay in place, so that a name can be typed while others change.
      const row =
        rows.get(version) ?? part("version-list").insertBefore(newRow(version, draft), part("version-list").firstChild);
      rows.set(version, fillRow(row, version, version === baseline, version === draft.version));
    }
    part("no-versions").hidden = rows.size > 0;
    const state = JSON.stringify([baseline?.id, scored.map(({ id, score }) => [id, score])]);
    if (state !== judged) {
      judged = state;
      judge(baseline, scored).then((verdicts) => {
        if (judged === state)
          rows.forEach((row, version) => (slot(row, "verdict").textContent = verdicts.get(version) ?? ""));
      });
    }
  };
  versions.addEventListener("change", show);
  draft.addEventListener("change", show);
  show();
}

/** @param {HTMLElement} row @param {string} name @returns {HTMLInputElement} */
const slot = (row, name) => /** @type {HTMLInputElement} */ (row.querySelector(`.${name}`));

/** @param {Version} version @param {Draft} draft @returns {HTMLElement} */
function newRow(version, draft) {
  const name = make("input", { class: "name", "aria-label": "Name of this version", maxlength: "100" });
  name.addEventListener("change", () => {
    draft.close(version);
    draft.versions.change(version, { name: (name.value = name.value.trim() || version.name) });
  });
  const use = make("button", { class: "use" }, "Use");
  use.addEventListener("click", () => draft.choose(version, use));
  const removal = make("button", { class: "quiet delete", title: "Delete" }, "×");
  removal.addEventListener(
    "click",
    ({ detail }) => detail < 2 && confirm(`Delete ${version.name}?`) && draft.versions.remove(version),
  );
  const radio = make("input", { class: "baseline", type: "radio", name: "baseline" });
  radio.addEventListener("change", () => draft.versions.makeBaseline(version));
  return make(
    "li",
    { class: "row fill field" },
    name,
    use,
    removal,
    make("p", { class: "note changes" }),
    make("p", {}, make("strong", { class: "score" }), " ", make("span", { class: "note about" })),
    make("p", {}, make("label", { class: "note" }, radio, "baseline"), " ", make("span", { class: "verdict" })),
  );
}

/** @param {HTMLElement} row @param {Version} version @param {boolean} isBaseline @param {boolean} isInPlay @returns {HTMLElement} */
function fillRow(row, { name, score, unpooled, weights, rules, origin }, isBaseline, isInPlay) {
  if (document.activeElement !== slot(row, "name")) slot(row, "name").value = name;
  [slot(row, "use").ariaLabel, slot(row, "delete").ariaLabel] = [`Use ${name}`, `Delete ${name}`];
  row.ariaCurrent = String(isInPlay);
  const search = weights.search?.nodes ? `${weights.search.nodes} nodes` : `depth ${weights.search?.depth ?? 2}`;
  slot(row, "score").textContent = score ? meanText(score) : "";
  const earlier = unpooled ? `; earlier ${meanText(unpooled)} in ${whole(unpooled.games)} games` : "";
  const games = score ? `${whole(score.games)} games` : "not scored";
  slot(row, "about").textContent = `${games}, ${search}, ${rules.shape}${earlier}`;
  const all = origin ? changes(origin.weights, weights) : [];
  const more = all.length > CHANGES_SHOWN ? `, and ${all.length - CHANGES_SHOWN} more` : "";
  slot(row, "changes").textContent = all.length
    ? `From ${origin?.name}: ${all.slice(0, CHANGES_SHOWN).join(", ")}${more}`
    : "";
  slot(row, "changes").title = all.join("\n");
  [slot(row, "baseline").checked, slot(row, "baseline").ariaLabel] = [isBaseline, `Make ${name} the baseline`];
  row.lastElementChild?.toggleAttribute("hidden", !score);
  return row;
}

/** What `compare` says of each against the baseline. @param {Version | undefined} baseline @param {Version[]} scored @returns {Promise<Map<Version, string>>} */
async function judge(baseline, scored) {
  const others = scored.filter((version) => version !== baseline);
  const verdicts = new Map(others.map((version) => [version, "no verdict: its rules differ, or have a goal"]));
  const rivals = others.filter((version) => baseline && haveSameRules(version, baseline));
  if (!baseline || rivals.length === 0) return verdicts;
  /** @type {Promise<{ gaps: Gap[] }>} */
  const answer = answerTo({ ask: "verdicts", scores: [baseline, ...rivals].map(({ score }) => score?.moments) });
  const { gaps } = await answer.catch(() => ({ gaps: [] }));
  const signed = (/** @type {number} */ points) => (points > 0 ? "+" : "") + whole(points).replace("-", "−");
  rivals.forEach((version, index) => {
    const gap = gaps[index];
    verdicts.set(version, gap ? `${gap.verdict}: ${withInterval(gap.difference, gap.ci95, signed)}` : "");
  });
  return verdicts;
}
