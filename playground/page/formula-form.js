// A formula's label, places, text and parameters. They must fit each other, so they are applied together.

import { make } from "./dom.js";
import { followedBy, mark } from "./fields.js";
import { formulaKey, setUnapplied, unapplied } from "./unapplied.js";

/** @import { TermEditor } from "./term-form.js" */

const WAITING = "This change is not in play until you press Apply.";

/** @param {string} term @param {Record<string, unknown>} shown @param {TermEditor} editor @returns {HTMLElement} */
export function formulaForm(term, shown, editor) {
  const { names, functions } = editor.catalog;
  const places = Object.keys(names).map((it) => new Option(`per ${it}`, it));
  const per = make("select", { "aria-label": `${term} places` }, ...places);
  const value = make("textarea", { "aria-label": `${term} formula`, rows: "2", spellcheck: "false" });
  const label = make("input", { "aria-label": `${term} label`, placeholder: "label", autocomplete: "off" });
  const parameters = make("input", { "aria-label": `${term} parameter names`, placeholder: "parameters: p, q" });
  const apply = make("button", { "aria-label": `Apply ${term}` }, "Apply");
  const discard = make("button", { "aria-label": `Discard the change to ${term}` }, "Discard");
  const [declare, known] = [make("button", { class: "declare" }), make("p", { class: "note" })];

  const [boxes, key] = [[value, per, label, parameters], formulaKey(editor.player, shown)];
  const applied = [shown.value, shown.per, shown.label ?? "", Object.keys(Object(shown.parameters)).join(", ")].map(
    String,
  );
  const unknownName = () => unapplied(key)?.message.match(/unknown name "(\w+)"/)?.[1];
  const show = () => {
    const typed = unapplied(key);
    boxes.forEach((box, index) => {
      const text = (typed?.texts ?? applied)[index];
      if (box.value !== text) box.value = text;
    });
    mark(value, typed?.message);
    [discard.hidden, declare.hidden] = [!typed, !unknownName()];
    declare.textContent = `Make ${unknownName()} a parameter`;
    known.textContent = `Names: ${names[per.value].join(", ")}. Functions: ${functions.join(", ")}.`;
  };
  /** @param {string} message @returns {void} */
  const hold = (message) => {
    const texts = boxes.map((box) => box.value);
    setUnapplied(key, texts.some((text, index) => text !== applied[index]) ? { texts, message } : undefined);
    show();
  };
  const submit = () => {
    const texts = boxes.map((box) => box.value);
    setUnapplied(key);
    editor.rearrange(
      (used) => rewrite(used, texts),
      (error) => hold(followedBy(error, "The earlier formula stays in play.")),
    );
  };
  boxes.forEach((box) => box.addEventListener("input", () => hold(WAITING)));
  apply.addEventListener("click", submit);
  declare.addEventListener("click", () => {
    parameters.value = [...namesIn(parameters.value), unknownName()].join(", ");
    submit();
  });
  discard.addEventListener("click", () => {
    setUnapplied(key);
    editor.discarded();
  });
  const form = make(
    "div",
    { class: "row fill field formula" },
    value,
    per,
    label,
    parameters,
    apply,
    discard,
    declare,
    known,
  );
  show();
  return form;
}

/** @param {string} text @returns {string[]} */
const namesIn = (text) => text.match(/[^\s,]+/g) ?? [];

/** Gives a term what was typed, and drops the keys that no longer fit. @param {Record<string, unknown>} used @param {string[]} texts @returns {void} */
function rewrite(used, [value, per, label, names]) {
  const [earlier, ranges, listed] = [Object(used.parameters), Object(used.ranges), namesIn(names)];
  for (const keys of used.per === per ? [] : [used, ranges]) delete keys[`${used.per}s`];
  for (const name of Object.keys(earlier)) if (!listed.includes(name)) delete ranges[name];
  if (!/\bsize\s*\(/.test(value) || listed.includes("growth")) delete used.growth;
  if (!("growth" in used) && !listed.includes("growth")) delete ranges.growth;
  const parameters = Object.fromEntries(listed.map((name) => [name, Object.hasOwn(earlier, name) ? earlier[name] : 1]));
  Object.assign(used, { per, value, parameters, label: label.trim() || undefined });
}
