// The terms and the loss rule, of the weights themselves or of one of their phases.

import { button, find, input, make, onSubmit, part } from "./dom.js";
import { mark } from "./fields.js";
import { decimal, entry } from "./format.js";
import { termForm } from "./term-form.js";

/** @import { Draft } from "./draft.js" */

const NEW_FORMULA = { term: "formula", per: "pair", value: "-abs(ra - rb)", weight: 1 };
const lossRule = find("loss-rule", HTMLSelectElement);
const phase = find("phase", HTMLSelectElement);
/** The place of the numbers shown among `evaluators`. */
let shownPhase = 0;

/** The weights' own numbers, and then each phase's. @param {Weights} weights @returns {Evaluator[]} */
const evaluators = (weights) => [weights, ...(weights.phases ?? [])];
/** Those that the form shows. @param {Weights} weights @returns {Evaluator} */
const shown = (weights) => evaluators(weights)[shownPhase];

/** @param {Draft} draft @returns {void} */
export function termsPanel(draft) {
  const newTerm = find("new-term", HTMLSelectElement);
  newTerm.append(
    ...draft.catalog.terms.map(({ name, summary }) => make("option", { title: summary }, name)),
    new Option("formula"),
  );
  onSubmit("add-term", () => {
    const used = newTerm.value === "formula" ? { ...NEW_FORMULA } : { term: newTerm.value };
    keepingMarks(draft, (weights) => shown(weights).terms.push(used), newTerm);
  });
  lossRule.addEventListener("input", () =>
    draft.type(lossRule, (weights) => {
      // All phases have the same kind of rule.
      for (const each of evaluators(weights)) each.loss = { [lossRule.value]: Object.values(each.loss)[0] };
    }),
  );
  input("loss").addEventListener("input", () => {
    const text = input("loss").value;
    draft.type(input("loss"), (weights) => (shown(weights).loss = { [lossRule.value]: decimal(text) }));
  });
  connectPhases(draft);
  draft.addEventListener("replace", () => fill(draft));
  draft.addEventListener("change", () => draft.checked && listPhases(draft.checked.weights));
}

/**
 * Rearranges the terms, and puts back the text of the fields that were refused.
 * @param {Draft} draft @param {(weights: Weights) => unknown} change @param {Element} [blamed]
 * @param {number} [removed] The index of a term that goes. @returns {Promise<void>}
 */
async function keepingMarks(draft, change, blamed, removed = Infinity) {
  await draft.settled();
  /** @param {Element} term @returns {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */
  const boxesOf = (term) => [
    ...term.querySelectorAll("textarea"),
    ...term.querySelectorAll("select"),
    ...term.querySelectorAll("input"),
  ];
  const forms = () => [...part("terms").children].map(boxesOf);
  const [before, checked] = [forms().filter((_, index) => index !== removed), draft.checked];
  await draft.rearrange(change, blamed);
  if (draft.checked === checked) return;
  forms().forEach((boxes, term) =>
    boxes.forEach((box, index) => {
      const earlier = before[term]?.[index];
      if (!earlier?.hasAttribute("aria-invalid")) return;
      box.value = earlier.value;
      box.dispatchEvent(new Event("input"));
    }),
  );
}

/** @param {Draft} draft @returns {void} */
function connectPhases(draft) {
  phase.addEventListener("change", async () => {
    await draft.settled();
    shownPhase = phase.selectedIndex;
    fill(draft);
  });
  for (const key of /** @type {const} */ (["tiles", "at_least"])) {
    const box = input(`phase-${key}`);
    box.addEventListener("input", () => {
      const value = entry(box.value);
      draft.type(box, (weights) => Object.assign(Object(weights.phases?.[shownPhase - 1].when), { [key]: value }));
    });
  }
  button("add-phase").addEventListener("click", () =>
    draft
      .rearrange((weights) => {
        const phases = (weights.phases ??= []);
        const { terms, loss } = phases.at(-1) ?? weights;
        const { tiles, at_least } = phases.at(-1)?.when ?? { tiles: 0, at_least: 1024 };
        shownPhase = phases.push({ when: { tiles: tiles + 1, at_least }, terms, loss });
      }, phase)
      .then(() => fill(draft)),
  );
  button("remove-phase").addEventListener("click", async ({ detail }) => {
    if (detail > 1) return;
    await draft.rearrange((weights) => weights.phases?.splice(shownPhase - 1, 1), phase);
  });
}

/** @param {Weights} weights @returns {void} */
function listPhases({ phases = [] }) {
  const rules = phases.map(
    ({ when }) => `${when.tiles > 1 ? `${when.tiles} different tiles` : "a tile"} of ${when.at_least} or more`,
  );
  phase.replaceChildren(
    ...[rules.length ? "earlier positions" : "all positions", ...rules].map((text) => new Option(text)),
  );
  phase.selectedIndex = shownPhase;
}

/** @param {Draft} draft @returns {void} */
function fill(draft) {
  if (!draft.checked) return;
  const { weights, terms } = draft.checked;
  // A network has no numbers to edit.
  part("numbers").hidden = Boolean(weights.network);
  shownPhase = Math.min(shownPhase, terms.length - 1);
  listPhases(weights);
  const [path, when] = [shownPhase ? `phases[${shownPhase - 1}].` : "", weights.phases?.[shownPhase - 1]?.when];
  part("phase-rule").hidden = !when;
  [input("phase-tiles").value, input("phase-at_least").value] = [String(when?.tiles), String(when?.at_least)];
  const [[rule, number]] = Object.entries(shown(weights).loss);
  [lossRule.value, input("loss").value] = [rule, String(number)];
  [lossRule, input("loss"), input("phase-tiles"), input("phase-at_least")].forEach((box) => mark(box));
  const forms = terms[shownPhase].map((term, index) =>
    termForm(term, shown(weights).terms[index], `${path}terms[${index}]`, {
      type: (box, change) => draft.type(box, (weights) => change(shown(weights).terms[index])),
      rearrange: (change, blamed) => draft.rearrange((weights) => change(shown(weights).terms[index]), blamed),
      remove: () => {
        keepingMarks(draft, (weights) => shown(weights).terms.splice(index, 1), part("new-term"), index);
        part("new-term").focus({ preventScroll: true });
      },
    }),
  );
  part("terms").replaceChildren(...forms);
}
