// The fields of one term, from the server's description of it.

import { make, styled } from "./dom.js";
import { entry, place } from "./format.js";

/** @typedef {(key: string, value: unknown, group?: string) => void} Setter */

/** What the rows of a list mean, where the parameter's summary leaves it open. @type {Record<string, string>} */
const LAYOUTS = {
  lines: "rows, then columns",
  pairs: "along each row, then each column",
  bands: "tiles up to 16, 128, 1024, and above",
};

/**
 * @param {TermForm} term @param {string} path Its place in the weights file.
 * @param {Setter} set @param {() => void} remove @returns {HTMLElement}
 */
export function termForm(term, path, set, remove) {
  const removal = make("button", { class: "quiet", "aria-label": `Remove ${term.label}`, title: "Remove" }, "×");
  removal.addEventListener("click", remove);
  const head = make(
    "div",
    { class: "term-head" },
    make("h3", {}, term.label),
    make("p", { class: "note" }, term.summary),
    removal,
  );
  const parameters = term.parameters.map((parameter) => {
    const [field, group] = [
      parameter.extent === "one" ? numberField : heatMap,
      parameter.is_nested ? "parameters" : "",
    ];
    const place = [path, group, parameter.name].filter(Boolean).join(".");
    return field(parameter, term.label, place, (key, value) => set(key, value, group));
  });
  const choices = term.choices.map((choice) => choiceField(choice, term.label, set));
  return make("div", { class: "term" }, head, make("div", { class: "settings" }, ...parameters, ...choices));
}

/** @param {number} number @param {string} label @param {string} path @returns {HTMLInputElement} */
function numberInput(number, label, path) {
  return make("input", { value: String(number), "aria-label": label, "data-field": path, autocomplete: "off" });
}

/** @param {Parameter} parameter @param {string} term @param {string} path @param {Setter} set @returns {HTMLElement} */
function numberField({ name, summary, rows }, term, path, set) {
  const box = numberInput(rows[0][0], `${term} ${name}`, path);
  box.addEventListener("input", () => set(name, entry(box.value)));
  return make("div", { class: "field" }, make("label", { title: summary }, name, box));
}

/** @param {Parameter} parameter @param {string} term @param {string} path @param {Setter} set @returns {HTMLElement} */
function heatMap({ name, summary, extent, unused, rows }, term, path, set) {
  const isFlat = extent === "bands";
  const boxes = rows.map((numbers, row) =>
    numbers.map((number, column) =>
      isFlat
        ? numberInput(number, `${term} ${name}, band ${column + 1}`, `${path}[${column}]`)
        : numberInput(number, `${term} ${name}, ${place(row, column)}`, `${path}[${row}][${column}]`),
    ),
  );
  const lines = boxes.map((row) => make("div", {}, ...row));
  const map = make(
    "div",
    { class: "heat-map", role: "group", "aria-label": `${term} ${name}`, "data-field": path },
    ...lines,
  );
  map.addEventListener("input", () => {
    const entries = boxes.map((row) => row.map((box) => entry(box.value)));
    colour(boxes.flat());
    set(name, isFlat ? entries[0] : entries);
  });
  colour(boxes.flat());
  const caption = extent in LAYOUTS ? `${name}: ${LAYOUTS[extent]}` : name;
  return unused
    ? make("details", { class: "field wide" }, make("summary", { title: summary }, caption), map)
    : make("div", { class: "field wide" }, make("span", { class: "caption", title: summary }, caption), map);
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

/** @param {Choice} choice @param {string} term @param {Setter} set @returns {HTMLElement} */
function choiceField({ name, summary, options, chosen }, term, set) {
  const select = make("select", { "aria-label": `${term} ${name}` }, ...options.map((option) => new Option(option)));
  select.selectedIndex = chosen;
  select.addEventListener("change", () => set(name, select.value));
  return make("div", { class: "field" }, make("label", { title: summary }, name, select));
}
