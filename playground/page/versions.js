// Every set of weights that was edited, loaded, scored or tuned. Each has a key of its own, so tabs lose none.

import { answerTo } from "./api.js";
import { keep, kept, keysFrom } from "./storage.js";

const KEY = "version:";

/** They sort by age. @returns {string} */
export const newId = () => `${Date.now()}-${Math.random()}`;

/** The weights' own numbers, and then each phase's. @param {Weights} weights @returns {Evaluator[]} */
export const evaluators = (weights) => [weights, ...(weights.phases ?? [])];

/** Whether their scores can be compared. @param {Pick<Version, "rules">} one @param {Pick<Version, "rules">} other @returns {boolean} */
export const haveSameRules = ({ rules }, other) => !rules.goal && JSON.stringify(rules) === JSON.stringify(other.rules);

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
  /** @type {string | undefined} */
  #baselineId = kept("baseline");

  constructor() {
    super();
    keysFrom(KEY).forEach((key) => this.#read(key));
    addEventListener("storage", ({ key }) => key?.includes(KEY) && this.#read(key.slice(key.indexOf(KEY))));
  }

  /** @param {Weights} weights @returns {Version | undefined} */
  of(weights) {
    return this.all.find((version) => playAlike(version.weights, weights));
  }

  /** The version that the others are set against. @returns {Version | undefined} */
  get baseline() {
    const scored = this.all.filter(({ score }) => score);
    return scored.find(({ id }) => id === this.#baselineId) ?? scored[0];
  }

  /** @param {Version} version @returns {void} */
  makeBaseline(version) {
    keep("baseline", (this.#baselineId = version.id));
    this.dispatchEvent(new Event("change"));
  }

  /** The version of these weights, which is made if there is none. @param {Omit<Version, "id">} source @returns {Version} */
  add({ weights, rules, name, isTuned, origin, shapes }) {
    const known = this.of(weights);
    if (known) return known;
    let free = name;
    for (let copy = 2; this.all.some((version) => version.name === free); copy++) free = `${name}-${copy}`;
    const isEdited = origin && !playAlike(origin.weights, weights);
    const version = { id: newId(), name: free, weights, rules, isTuned, origin: isEdited ? origin : undefined, shapes };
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

  /**
   * Adds games to a version's score. Those of one source begin alike, so only the most of them count.
   * @param {Version} version @param {Figures} [score] @returns {Promise<void>}
   */
  async score(version, score) {
    if (!score || score.games < (version.scores?.[score.source]?.games ?? 0)) return;
    const scores = { ...version.scores, [score.source]: score };
    const moments = Object.values(scores).map((it) => it.moments);
    // A score of unknown games may hold these very ones.
    const unpooled = version.scores ? version.unpooled : version.score;
    const pooled = moments.length > 1 ? await answerTo({ ask: "pool", scores: moments }).catch(() => score) : score;
    this.change(version, { score: pooled, scores, unpooled });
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

/** @param {Pick<Checked, "weights" | "rules">} player @param {string} name @param {boolean} isTuned @returns {Original} */
export const originOf = ({ weights, rules }, name, isTuned) => ({ weights, rules, name, isTuned });
