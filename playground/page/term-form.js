// The fields of one term, from the engine's description of it.

import { make, styled } from "./dom.js";
import { decimal, entry, place } from "./format.js";
import { formulaForm } from "./formula-form.js";
import { glossary } from "./glossary.js";

/** @typedef {(used: Record<string, unknown>) => unknown} TermChange */
/**
 * @typedef {object} TermEditor
 * @property {Catalog} catalog
 * @property {boolean} foldsLists Whether a list gets its fields only once it is opened.
 * @property {string} player The one before any edit.
 * @property {(box: HTMLInputElement | HTMLSelectElement, change: TermChange) => void} type Applies what a field holds.
 * @property {(change: TermChange, refused: (error: unknown) => void) => void} rearrange Changes which fields the term has.
 * @property {() => void} discarded Hears that a change which was not applied is gone.
 * @property {() => void} remove
 */

/** What the rows of a list mean, where the parameter's summary leaves it open. @type {Record<string, string>} */
const LAYOUTS = {
  lines: "rows, then columns",
  pairs: "along each row, then each column",
  bands: "tiles up to 16, 128, 1024, and above",
};

/**
 * @param {TermForm} term @param {Record<string, unknown>} used The term in the weights file.
 * @param {string} path Its place there. @param {TermEditor} editor @returns {HTMLElement}
 */
export function termForm(term, used, path, editor) {
  const removal = make("button", { class: "quiet", "aria-label": `Remove ${term.label}`, title: "Remove" }, "×");
  // The second click of a double click would land on the next term.
  removal.addEventListener("click", ({ detail }) => detail < 2 && editor.remove());
  const isFormula = "per" in used;
  const summary = make(
    "p",
    { class: "note" },
    isFormula ? "the sum of a formula over places of the board" : term.summary,
  );
  const head = make("div", { class: "term-head" }, make("h3", {}, term.label), summary, removal);
  const parameters = term.parameters.map((it) =>
    (it.extent === "one" ? numberField : heatMap)(it, term.label, path, editor),
  );
  const choices = term.choices.map((choice) => choiceField(choice, term.label, path, editor));
  const fields = make("div", { class: "settings" }, ...parameters, ...choices);
  return make(
    "div",
    { class: "term" },
    head,
    isFormula ? formulaForm(term.label, used, editor) : glossary(term),
    fields,
  );
}

/** @param {number} number @param {string} label @param {string} path @returns {HTMLInputElement} */
function numberInput(number, label, path) {
  return make("input", { value: String(number), "aria-label": label, "data-field": path, autocomplete: "off" });
}

/** @param {Parameter} parameter @param {string} term @param {string} path @param {TermEditor} editor @returns {HTMLElement} */
function numberField({ name, summary, rows, is_nested }, term, path, editor) {
  const box = numberInput(rows[0][0], `${term} ${name}`, `${path}.${is_nested ? "parameters." : ""}${name}`);
  box.addEventListener("input", () => {
    const text = box.value;
    editor.type(box, (used) => Object.assign(Object(is_nested ? used.parameters : used), { [name]: decimal(text) }));
  });
  return make("div", { class: "field" }, make("label", { title: summary }, name, box));
}

/** @param {Parameter} parameter @param {string} term @param {string} path @param {TermEditor} editor @returns {HTMLElement} */
function heatMap({ name, summary, extent, unused, rows }, term, path, editor) {
  const isFlat = extent === "bands";
  /** The list in the weights may be flat, one number, or left out. @param {unknown} list @returns {Rows} */
  const rowsOf = (list) => {
    const numbers = /** @type {number[]} */ ([list ?? rows].flat(9));
    let index = 0;
    return rows.map((row) => row.map(() => numbers[index++ % numbers.length]));
  };
  /** @param {number} row @param {number} column @returns {HTMLInputElement} */
  const cell = (row, column) => {
    const where = isFlat ? `band ${column + 1}` : place(row, column);
    const box = numberInput(
      rows[row][column],
      `${term} ${name}, ${where}`,
      `${path}.${name}${isFlat ? "" : `[${row}]`}[${column}]`,
    );
    box.addEventListener("input", () => {
      const text = box.value;
      colour(boxes.flat());
      editor.type(box, (used) => {
        const numbers = rowsOf(used[name]);
        numbers[row][column] = decimal(text);
        used[name] = isFlat ? numbers[0] : numbers;
      });
    });
    return box;
  };
  const map = make("div", {
    class: "heat-map",
    role: "group",
    "aria-label": `${term} ${name}`,
    "data-field": `${path}.${name}`,
  });
  /** @type {HTMLInputElement[][]} */
  let boxes = [];
  const fill = () => {
    if (boxes.length) return;
    boxes = rows.map((numbers, row) => numbers.map((_, column) => cell(row, column)));
    map.append(...boxes.map((row) => make("div", {}, ...row)));
    colour(boxes.flat());
  };
  if (!editor.foldsLists) fill();
  const caption = extent in LAYOUTS ? `${name}: ${LAYOUTS[extent]}` : name;
  if (!unused && !editor.foldsLists) {
    return make("div", { class: "field wide" }, make("span", { class: "caption", title: summary }, caption), map);
  }
  const folded = make("details", { class: "field wide" }, make("summary", { title: summary }, caption), map);
  folded.addEventListener("toggle", fill);
  return folded;
}

/** @param {HTMLInputElement[]} boxes @returns {void} */
function colour(boxes) {
  const entries = boxes.map((box) => entry(box.value));
  const numbers = entries.filter((value) => typeof value === "number");
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  entries.forEach((value, index) => {
    styled(boxes[index], { heat: typeof value === "number" && high > low ? (value - low) / (high - low) : 0 });
  });
}

/** @param {Choice} choice @param {string} term @param {string} path @param {TermEditor} editor @returns {HTMLElement} */
function choiceField({ name, summary, options, chosen }, term, path, editor) {
  const select = make(
    "select",
    { "aria-label": `${term} ${name}`, "data-field": `${path}.${name}` },
    ...options.map((option) => new Option(option)),
  );
  select.selectedIndex = chosen;
  select.addEventListener("input", () => editor.type(select, (used) => (used[name] = select.value)));
  return make("div", { class: "field" }, make("label", { title: summary }, name, select));
}
