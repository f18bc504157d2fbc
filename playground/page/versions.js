// Every set of weights that was edited, loaded, scored or tuned. Each has a key of its own, so tabs lose none.

import { keep, kept, keysFrom } from "./storage.js";

const KEY = "version:";

/** Whether two sets play the same games. @param {Weights} one @param {Weights} other @returns {boolean} */
export function playAlike(one, other) {
  /** @param {Weights} weights @returns {string} */
  const text = ({ terms, network, loss, phases, search, rules }) =>
    JSON.stringify([terms, network, loss, phases, search ?? {}, rules ?? {}]);
  return text(one) === text(other);
}

/** Whether what was stored can be shown. @param {Version} version @returns {boolean} */
function isSound({ id, name, weights, rules, score }) {
  const isScore = !score || ([score.mean, score.games].every(Number.isFinite) && Array.isArray(score.ci95 ?? []));
  return typeof id === "string" && typeof name === "string" && Boolean(weights && rules) && isScore;
}

/** Sends `change` when the list changes. */
export class Versions extends EventTarget {
  /** The oldest first. @type {Version[]} */
  all = [];

  constructor() {
    super();
    keysFrom(KEY).forEach((key) => this.#read(key));
    addEventListener("storage", ({ key }) => key?.includes(KEY) && this.#read(key.slice(key.indexOf(KEY))));
  }

  /** @param {Weights} weights @returns {Version | undefined} */
  of(weights) {
    return this.all.find((version) => playAlike(version.weights, weights));
  }

  /**
   * The version of these weights, which is made if there is none.
   * @param {Pick<Checked, "weights" | "rules">} checked @param {string} name @param {boolean} isTuned @returns {Version}
   */
  add({ weights, rules }, name, isTuned) {
    const known = this.of(weights);
    if (known) return known;
    let free = name;
    for (let copy = 2; this.all.some((version) => version.name === free); copy++) free = `${name}-${copy}`;
    const version = { id: `${Date.now()}-${Math.random()}`, name: free, weights, rules, isTuned };
    this.all.push(version);
    return this.change(version, {});
  }

  /** @param {Version} version @param {Partial<Version>} changes @returns {Version} */
  change(version, changes) {
    Object.assign(version, changes);
    if (this.all.includes(version)) keep(KEY + version.id, version);
    this.dispatchEvent(new Event("change"));
    return version;
  }

  /** Gives a version a score, unless it has one from more games. @param {Version} version @param {Figures} [score] @returns {void} */
  score(version, score) {
    if (score && score.games >= (version.score?.games ?? 0)) this.change(version, { score });
  }

  /** @param {Version} version @returns {void} */
  remove(version) {
    this.all = this.all.filter((other) => other !== version);
    keep(KEY + version.id, undefined);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} key @returns {void} */
  #read(key) {
    /** @type {Version | undefined} */
    const stored = kept(key);
    const known = this.all.find(({ id }) => KEY + id === key);
    this.all = this.all.filter((other) => other !== known);
    if (stored && isSound(stored) && KEY + stored.id === key) this.all.push(Object.assign(known ?? {}, stored));
    this.all.sort((a, b) => a.id.localeCompare(b.id));
    this.dispatchEvent(new Event("change"));
  }
}
