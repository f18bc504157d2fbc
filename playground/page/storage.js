// What the browser keeps between visits. Where it keeps nothing, the page works all the same, and says so.

import { part } from "./dom.js";

const PREFIX = "tune2048:";

/** @template T @param {() => T} use @returns {T | undefined} */
function attempt(use) {
  try {
    return use();
  } catch {
    part("storage-problem").textContent =
      "This browser's storage is full or switched off, so the page cannot keep versions once it is closed. Download those that you need.";
    return undefined;
  }
}

/** @param {string} key @param {unknown} value Undefined removes it. @returns {void} */
export function keep(key, value) {
  attempt(() =>
    value === undefined
      ? localStorage.removeItem(PREFIX + key)
      : localStorage.setItem(PREFIX + key, JSON.stringify(value)),
  );
}

/** @template T @param {string} key @returns {T | undefined} */
export function kept(key) {
  const text = attempt(() => localStorage.getItem(PREFIX + key));
  try {
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} start @returns {string[]} */
export function keysFrom(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}
