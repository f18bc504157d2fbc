// Choosing, editing, loading and downloading the weights.

import { ask } from "./api.js";
import { button, find, input, make, onSubmit, part } from "./dom.js";
import { entry } from "./format.js";
import { termForm } from "./term-form.js";

/** @import { Draft } from "./draft.js" */

/** A file travels as a list of numbers, at up to four characters a byte. */
const MAX_FILE_BYTES = 1_000_000;
/** Each of these two takes the other's place. @type {Record<string, string>} */
const RIVALS = { depth: "nodes", nodes: "depth" };

const players = find("player", HTMLSelectElement);
const lossRule = find("loss-rule", HTMLSelectElement);
const phase = find("phase", HTMLSelectElement);
const shape = input("shape");
/** The place of the numbers shown among `evaluators`. */
let shownPhase = 0;
const settings = [...part("weights").querySelectorAll("input"), ...part("weights").querySelectorAll("select")].flatMap(
  (box) => {
    const [group, key] = box.dataset.field?.split(".") ?? [];
    return (group === "search" || group === "rules") && box !== shape
      ? [{ box, group: /** @type {"search" | "rules"} */ (group), key }]
      : [];
  },
);

/** @param {Draft} draft @param {Catalog} catalog @returns {void} */
export function weightsPanel(draft, catalog) {
  connectFiles(draft);
  connectSettings(draft);
  const newTerm = find("new-term", HTMLSelectElement);
  newTerm.append(...catalog.terms.map(({ name, summary }) => make("option", { title: summary }, name)));
  onSubmit("add-term", () => draft.rearrange(edited((weights) => shown(weights).terms.push({ term: newTerm.value }))));

  // Weights that are none of the players show under their own name, so that any player can be chosen again.
  const own = make("option", { hidden: "" });
  players.append(...catalog.players.map(({ name }) => new Option(name)), own);
  const choose = () => draft.load({ ask: "check", weights: catalog.players[players.selectedIndex]?.weights }, players);
  players.addEventListener("change", choose);
  // Checking the form's weights again rebuilds it.
  phase.addEventListener("change", () => draft.recheck());
  draft.addEventListener("replace", () => draft.checked && fill(draft, draft.checked));
  draft.addEventListener("change", () => {
    button("download").disabled = phase.disabled = !draft.isValid;
    if (!draft.checked) return;
    const { weights, rules } = draft.checked;
    const isShown = (/** @type {{ weights: Weights } | undefined} */ player) =>
      JSON.stringify(player?.weights) === JSON.stringify(weights);
    own.textContent = weights.name ?? "your weights";
    if (!isShown(catalog.players[players.selectedIndex])) own.selected = true;
    if (!shape.hasAttribute("aria-invalid") && document.activeElement !== shape) shape.value = rules.shape;
  });
  choose();
}

/** The weights' own numbers, and then each phase's. @param {Weights} weights @returns {Evaluator[]} */
function evaluators(weights) {
  return [weights, ...(weights.phases ?? [])];
}

/** Those that the form shows. @param {Weights} weights @returns {Evaluator} */
function shown(weights) {
  return evaluators(weights)[shownPhase];
}

/** Keeps changed numbers from going by the name of the original. @param {(weights: Weights) => unknown} change @returns {(weights: Weights) => void} */
function edited(change) {
  return (weights) => {
    change(weights);
    weights.name = `${(weights.name ?? "weights").replace(/-edited$/, "")}-edited`;
  };
}

/** @param {Draft} draft @param {Checked} checked @returns {void} */
function fill(draft, { weights, rules, terms }) {
  part("description").textContent = weights.description ?? "";
  // A network has no numbers to edit, to tune here, or to write as code.
  for (const id of ["own-terms", "tune-form"]) part(id).hidden = Boolean(weights.network);
  for (const { box, group, key } of settings) {
    box.value = String(weights[group]?.[key] ?? "");
    if (box.value) box.closest("details")?.setAttribute("open", "");
  }
  shape.value = rules.shape;
  const phases = (weights.phases ?? []).map(
    ({ when }) => `${when.tiles > 1 ? `${when.tiles} different tiles` : "a tile"} of ${when.at_least} or more`,
  );
  shownPhase = phase.selectedIndex > phases.length ? 0 : Math.max(0, phase.selectedIndex);
  phase.replaceChildren(...["earlier positions", ...phases].map((text) => new Option(text)));
  [phase.selectedIndex, part("phase-field").hidden] = [shownPhase, phases.length === 0];
  const path = shownPhase ? `phases[${shownPhase - 1}].` : "";
  input("loss").dataset.field = `${path}loss`;
  const [[rule, number]] = Object.entries(shown(weights).loss);
  [lossRule.value, input("loss").value] = [rule, String(number)];
  const forms = terms[shownPhase].map((term, index) =>
    termForm(
      term,
      `${path}terms[${index}]`,
      (key, value, group) =>
        draft.edit(
          edited((weights) => {
            const used = shown(weights).terms[index];
            Object.assign(Object(group ? used[group] : used), { [key]: value });
          }),
        ),
      () => {
        draft.rearrange(edited((weights) => shown(weights).terms.splice(index, 1)));
        part("new-term").focus({ preventScroll: true });
      },
    ),
  );
  part("terms").replaceChildren(...forms);
}

/** @param {Draft} draft @returns {void} */
function connectSettings(draft) {
  for (const { box, group, key } of settings) {
    box.addEventListener("input", () =>
      draft.edit((weights) => {
        const values = (weights[group] ??= {});
        const rival = settings.find((other) => other.key === RIVALS[key]);
        if (rival) {
          rival.box.value = "";
          delete values[rival.key];
        }
        if (box.value.trim() === "") delete values[key];
        else values[key] = key === "spawn" ? box.value : entry(box.value);
      }),
    );
  }
  shape.addEventListener("change", () => draft.reshape(shape.value));
  const setLoss = () =>
    draft.edit(
      edited((weights) => {
        // All phases have the same kind of rule.
        for (const each of evaluators(weights)) each.loss = { [lossRule.value]: Object.values(each.loss)[0] };
        shown(weights).loss = { [lossRule.value]: entry(input("loss").value) };
      }),
    );
  lossRule.addEventListener("change", setLoss);
  input("loss").addEventListener("input", setLoss);
}

/** @param {Draft} draft @returns {void} */
function connectFiles(draft) {
  const [picker, load] = [input("file"), button("load")];
  load.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_FILE_BYTES)
        throw new Error(`${file.name} is over 1 MB; name it after tune2048 serve instead`);
      draft.load({ ask: "read", bytes: [...new Uint8Array(await file.arrayBuffer())] }, load);
    } catch (error) {
      draft.problem.show(error, load);
    }
    picker.value = "";
  });
  button("download").addEventListener("click", () => download(draft));
}

/** @param {Draft} draft @returns {Promise<void>} */
async function download(draft) {
  const [checked, language, note] = [await draft.settled(), find("language", HTMLSelectElement), part("download-note")];
  if (!checked) return;
  /** @param {{ warning?: string, file?: string, extension?: string }} answer @returns {void} */
  const take = ({ warning, file, extension }) => {
    if (warning) note.append(`Note: ${warning}. `);
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    make("a", { href, download: `${checked.weights.name ?? "weights"}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  note.textContent = "";
  if (!language.value) return take({ file: checked.file, extension: "json" });
  const request = { ask: "export", weights: checked.weights, language: language.value };
  await ask(request, take, new AbortController().signal).catch((error) => draft.problem.show(error, language));
}
