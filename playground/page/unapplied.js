// Text that was typed and is not in play. It is kept under what it would replace, so that it shows again wherever that
// does: after a reload, a tune, or a visit to another player.

import { mark } from "./fields.js";
import { keep, kept, keysFrom } from "./storage.js";

const KEY = "unapplied:";

/** @typedef {{ texts: string[], message: string }} Typed */
/** @typedef {HTMLInputElement | HTMLSelectElement} Box */

/** @type {Map<string, Typed | undefined>} */
const all = new Map(keysFrom(KEY).map((key) => [key, kept(key)]));
/** The key of the refused text that a field shows. @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {string} key @returns {Typed | undefined} */
export const unapplied = (key) => all.get(key);

/** @param {string} key @param {Typed} [typed] Without it, the text is forgotten. @returns {void} */
export function setUnapplied(key, typed) {
  all.set(key, typed);
  keep(key, typed);
}

/** @param {string} player The one before any edit. @param {Record<string, unknown>} used @returns {string} */
export const formulaKey = (player, { label, per, value }) => KEY + JSON.stringify([player, label, per, value]);

/** @param {Box} box @param {string} player @param {Weights} weights @returns {string} */
function fieldKey(box, player, weights) {
  const steps = box.dataset.field?.match(/\w+/g) ?? [];
  const applied = steps.reduce((/** @type {unknown} */ value, step) => Object(value)[step], weights);
  return KEY + JSON.stringify([player, box.ariaLabel ?? box.dataset.field, applied]);
}

/** Takes a field's mark away, and forgets its refused text. @param {Box} box @returns {void} */
export function release(box) {
  const key = shown.get(box);
  if (key) setUnapplied(key);
  shown.delete(box);
  mark(box);
}

/** Marks a field, and keeps its text. @param {Box} box @param {string} message @param {string} player @param {Weights} weights @returns {void} */
export function hold(box, message, player, weights) {
  release(box);
  const key = fieldKey(box, player, weights);
  setUnapplied(key, { texts: [box.value], message });
  shown.set(box, key);
  mark(box, message);
}

/** Gives the fields of a form that was just filled their refused texts. @param {Element} form @param {string} player @param {Weights} weights @returns {void} */
export function restore(form, player, weights) {
  for (const box of [...form.querySelectorAll("input"), ...form.querySelectorAll("select")]) {
    if (!box.dataset.field) continue;
    const key = fieldKey(box, player, weights);
    const typed = unapplied(key);
    shown.delete(box);
    mark(box, typed?.message);
    if (!typed) continue;
    box.value = typed.texts[0];
    shown.set(box, key);
  }
}
