// The versions, with their scores and how each stands against a baseline.

import { answerTo } from "./api.js";
import { make, part } from "./dom.js";
import { whole, withInterval } from "./format.js";
import { keep, kept } from "./storage.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @returns {void} */
export function scoreboard(draft) {
  const { versions } = draft;
  /** @type {Map<Version, HTMLElement>} */
  const rows = new Map();
  /** @type {string | undefined} */
  let baselineId = kept("baseline");
  let judged = "";
  const show = () => {
    const scored = versions.all.filter(({ score }) => score);
    const baseline = scored.find(({ id }) => id === baselineId) ?? scored[0];
    for (const [version, row] of rows) {
      if (!versions.all.includes(version) && rows.delete(version)) row.remove();
    }
    for (const version of versions.all) {
      const choose = () => {
        keep("baseline", (baselineId = version.id));
        show();
      };
      // Rows stay in place, so that a name can be typed while others change.
      const row =
        rows.get(version) ??
        part("version-list").insertBefore(newRow(version, draft, choose), part("version-list").firstChild);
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

/** @param {Version} version @param {Draft} draft @param {() => void} makeBaseline @returns {HTMLElement} */
function newRow(version, draft, makeBaseline) {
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
  radio.addEventListener("change", makeBaseline);
  return make(
    "li",
    { class: "row fill field" },
    name,
    use,
    removal,
    make("p", {}, make("strong", { class: "score" }), " ", make("span", { class: "note about" })),
    make("p", {}, make("label", { class: "note" }, radio, "baseline"), " ", make("span", { class: "verdict" })),
  );
}

/** @param {HTMLElement} row @param {Version} version @param {boolean} isBaseline @param {boolean} isInPlay @returns {HTMLElement} */
function fillRow(row, { name, score, weights, rules }, isBaseline, isInPlay) {
  if (document.activeElement !== slot(row, "name")) slot(row, "name").value = name;
  [slot(row, "use").ariaLabel, slot(row, "delete").ariaLabel] = [`Use ${name}`, `Delete ${name}`];
  row.ariaCurrent = String(isInPlay);
  const search = weights.search?.nodes ? `${weights.search.nodes} nodes` : `depth ${weights.search?.depth ?? 2}`;
  slot(row, "score").textContent = score ? withInterval(score.mean, score.ci95, whole) : "";
  slot(row, "about").textContent = `${score ? `${whole(score.games)} games` : "not scored"}, ${search}, ${rules.shape}`;
  [slot(row, "baseline").checked, slot(row, "baseline").ariaLabel] = [isBaseline, `Make ${name} the baseline`];
  row.lastElementChild?.toggleAttribute("hidden", !score);
  return row;
}

/** What `compare` says of each against the baseline. @param {Version | undefined} baseline @param {Version[]} scored @returns {Promise<Map<Version, string>>} */
async function judge(baseline, scored) {
  const others = scored.filter((version) => version !== baseline);
  const verdicts = new Map(others.map((version) => [version, "no verdict: its rules differ, or have a goal"]));
  const rivals = others.filter(({ rules }) => !rules.goal && JSON.stringify(rules) === JSON.stringify(baseline?.rules));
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
