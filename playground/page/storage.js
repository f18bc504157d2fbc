// What the browser keeps between visits. Where it keeps nothing, the page works all the same, and says so.

import { part } from "./dom.js";

const PREFIX = "tune2048:";

/** Every tab shares the one, and the other outlasts only a reload. @typedef {"localStorage" | "sessionStorage"} Store */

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

/** @param {string} key @param {unknown} value Undefined removes it. @param {Store} [store] @returns {void} */
export function keep(key, value, store = "localStorage") {
  attempt(() =>
    value === undefined
      ? window[store].removeItem(PREFIX + key)
      : window[store].setItem(PREFIX + key, JSON.stringify(value)),
  );
}

/** @template T @param {string} key @param {Store} [store] @returns {T | undefined} */
export function kept(key, store = "localStorage") {
  const text = attempt(() => window[store].getItem(PREFIX + key));
  try {
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** What this tab kept, if it has just been reloaded. @template T @param {string} key @returns {T | undefined} */
export function keptOverReload(key) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "reload" ? kept(key, "sessionStorage") : undefined;
}

/** @param {string} start @returns {string[]} */
export function keysFrom(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}
