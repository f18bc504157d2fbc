// The terms and the loss rule, of the weights themselves or of one of their phases.

import { button, find, input, make, onSubmit, part } from "./dom.js";
import { decimal, entry, phaseNames } from "./format.js";
import { termForm } from "./term-form.js";
import { evaluators } from "./versions.js";

/** @import { Draft } from "./draft.js" */

const NEW_FORMULA = { term: "formula", per: "pair", value: "-abs(ra - rb)", weight: 1 };
/** More would take seconds to make. */
const MOST_FIELDS = 3000;
const lossRule = find("loss-rule", HTMLSelectElement);
const phase = find("phase", HTMLSelectElement);

/** @param {Draft} draft @returns {void} */
export function termsPanel(draft) {
  const newTerm = find("new-term", HTMLSelectElement);
  newTerm.append(
    ...draft.catalog.terms.map(({ name, summary }) => make("option", { title: summary }, name)),
    new Option("formula"),
  );
  onSubmit("add-term", () => {
    const term = newTerm.value;
    draft.rearrange((weights) => {
      const { terms } = evaluators(weights)[draft.phase];
      terms.push(term === "formula" ? newFormula(draft.checked?.terms[draft.phase] ?? []) : { term });
    }, newTerm);
  });
  lossRule.addEventListener("input", () =>
    draft.type(lossRule, (weights) => {
      // All phases have the same kind of rule.
      for (const each of evaluators(weights)) each.loss = { [lossRule.value]: Object.values(each.loss)[0] };
    }),
  );
  input("loss").addEventListener("input", () => {
    const text = input("loss").value;
    draft.type(
      input("loss"),
      (weights) => (evaluators(weights)[draft.phase].loss = { [lossRule.value]: decimal(text) }),
    );
  });
  connectPhases(draft);
  draft.addEventListener("replace", () => fill(draft));
  draft.addEventListener("change", () => draft.checked && listPhases(draft.checked.weights, draft.phase));
}

/** A second one gets a label, so that its name outlasts the first. @param {TermForm[]} others @returns {Record<string, unknown>} */
function newFormula(others) {
  let label = "formula";
  for (let copy = 2; others.some((other) => other.label.toLowerCase() === label); copy++) label = `formula${copy}`;
  return { ...NEW_FORMULA, ...(label !== "formula" && { label }) };
}

/** @param {Draft} draft @returns {void} */
function connectPhases(draft) {
  phase.addEventListener("change", () => draft.showPhase(phase.selectedIndex));
  for (const key of /** @type {const} */ (["tiles", "at_least"])) {
    const box = input(`phase-${key}`);
    box.addEventListener("input", () => {
      const value = entry(box.value);
      draft.type(box, (weights) => Object.assign(Object(weights.phases?.[draft.phase - 1].when), { [key]: value }));
    });
  }
  button("add-phase").addEventListener("click", async () => {
    const isAdded = await draft.rearrange((weights) => {
      const phases = (weights.phases ??= []);
      const { terms, loss } = phases.at(-1) ?? weights;
      const { tiles, at_least } = phases.at(-1)?.when ?? { tiles: 0, at_least: 1024 };
      phases.push({ when: { tiles: tiles + 1, at_least }, terms, loss });
    }, phase);
    if (isAdded) draft.showPhase(Infinity);
  });
  button("remove-phase").addEventListener("click", async ({ detail }) => {
    if (detail > 1) return;
    await draft.rearrange((weights) => weights.phases?.splice(draft.phase - 1, 1), phase);
  });
}

/** @param {Weights} weights @param {number} shown @returns {void} */
function listPhases(weights, shown) {
  phase.replaceChildren(...phaseNames(weights).map((text) => new Option(text)));
  phase.selectedIndex = shown;
}

/** @param {Draft} draft @returns {void} */
function fill(draft) {
  if (!draft.checked) return;
  const { weights, terms } = draft.checked;
  // A network has no numbers to edit.
  part("numbers").hidden = Boolean(weights.network);
  const shown = (/** @type {Weights} */ weights) => evaluators(weights)[draft.phase];
  const [path, when] = [draft.phase ? `phases[${draft.phase - 1}].` : "", weights.phases?.[draft.phase - 1]?.when];
  part("phase-rule").hidden = !when;
  [input("phase-tiles").value, input("phase-at_least").value] = [String(when?.tiles), String(when?.at_least)];
  const [[rule, number]] = Object.entries(shown(weights).loss);
  [lossRule.value, input("loss").value] = [rule, String(number)];
  input("loss").dataset.field = `${path}loss.${rule}`;
  for (const key of ["tiles", "at_least"]) input(`phase-${key}`).dataset.field = `${path}when.${key}`;
  const numbers = terms[draft.phase].flatMap(({ parameters }) => parameters.flatMap(({ rows }) => rows.flat()));
  const forms = terms[draft.phase].map((term, index) =>
    termForm(term, shown(weights).terms[index], `${path}terms[${index}]`, {
      catalog: draft.catalog,
      player: draft.origin,
      foldsLists: numbers.length > MOST_FIELDS,
      discarded: () => draft.showPhase(draft.phase),
      type: (box, change) => draft.type(box, (weights) => change(shown(weights).terms[index])),
      rearrange: (change, refused) => draft.rearrange((weights) => change(shown(weights).terms[index]), refused),
      remove: () => {
        draft.rearrange((weights) => shown(weights).terms.splice(index, 1), part("new-term"));
        part("new-term").focus({ preventScroll: true });
      },
    }),
  );
  part("terms").replaceChildren(...forms);
}
