// The weights in play. The server checks every change, one at a time, and a refused one changes nothing.

import { answerTo } from "./api.js";
import { Problem, mark } from "./fields.js";
import { playAlike } from "./versions.js";

/** @import { Versions } from "./versions.js" */
/** @typedef {(weights: Weights) => unknown} Change */
/** @typedef {{ checked: Checked, name: string, isTuned: boolean }} State */

/** Sends `replace` when the form must be rebuilt, and `change` when other weights are in play. */
export class Draft extends EventTarget {
  problem = new Problem("weights-problem");
  /** @type {State | undefined} */
  #state;
  /** The states to go back to. @type {State[]} */
  #earlier = [];
  /** The field that is being typed in, and the state before that began. @type {{ box: Element, from: State } | undefined} */
  #typing;
  /** The version that edits change in place. Any other stays as it is. @type {Version | undefined} */
  #open;
  /** The typing that made that version. @type {unknown} */
  #openedBy;
  /** The weights that each shape had when it was left. @type {Map<string, Weights>} */
  #byShape = new Map();
  #queue = Promise.resolve();
  /** How often the form was rebuilt. */
  #rebuilds = 0;

  /** @param {Versions} versions @param {Catalog} catalog */
  constructor(versions, catalog) {
    super();
    this.versions = versions;
    this.catalog = catalog;
  }

  /** @returns {Checked | undefined} */
  get checked() {
    return this.#state?.checked;
  }

  /** The listed player that is in play, unchanged. @returns {Catalog["players"][number] | undefined} */
  get player() {
    const weights = this.checked?.weights;
    const alike = this.catalog.players.filter((player) => weights && playAlike(player.weights, weights));
    return alike.find(({ name }) => name === this.#state?.name) ?? alike[0];
  }

  /** @returns {Version | undefined} */
  get version() {
    return this.checked && this.versions.of(this.checked.weights);
  }

  /** @returns {string} */
  get name() {
    return this.version?.name ?? this.player?.name ?? this.#state?.name ?? "";
  }

  /** Whether they come from a tune, so that another should take small steps. @returns {boolean} */
  get isTuned() {
    return this.#state?.isTuned ?? false;
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Waits for the changes under way. @returns {Promise<void>} */
  settled() {
    return this.#queue;
  }

  /** The version of the weights in play, which no later edit changes. @returns {Promise<Version | undefined>} */
  async freeze() {
    await this.settled();
    this.#open = this.#typing = undefined;
    return this.checked && this.versions.add(this.checked, this.name, this.isTuned);
  }

  /** Keeps later edits from changing a version. @param {Version} version @returns {void} */
  close(version) {
    if (this.#open === version) this.#open = undefined;
  }

  /** Applies what a field holds. If that is refused, what it held before stays in play. @param {HTMLElement} box @param {Change} change @returns {void} */
  type(box, change) {
    const rebuilds = this.#rebuilds;
    this.#enqueue(async (state) => {
      // The form was rebuilt while this waited. A field that is gone stood for a term that may now be another.
      const isLate = rebuilds !== this.#rebuilds;
      if (isLate && !box.isConnected) return;
      if (this.#typing?.box !== box) this.#typing = { box, from: state };
      const { from } = this.#typing;
      try {
        const checked = await check(changed(from, change));
        mark(box);
        if (this.#earlier.at(-1) !== from) this.#earlier.push(from);
        this.#edited({ ...from, checked }, isLate);
      } catch (error) {
        mark(box, error, ". The earlier value stays in play.");
        if (this.#state !== from) this.#edited(from);
      }
    });
  }

  /** Makes what was typed the value to fall back on. @returns {void} */
  endTyping() {
    this.#enqueue(async () => (this.#typing = undefined));
  }

  /** Changes which fields there are. @param {Change} change @param {Element} [blamed] @returns {Promise<void>} */
  rearrange(change, blamed) {
    return this.#enqueue(async (state) => {
      const checked = await check(changed(state, change));
      this.#earlier.push(state);
      this.#edited({ ...state, checked }, true);
    }, blamed);
  }

  /** A shape that was left gets its numbers back. @param {string} shape @param {Element} blamed @returns {Promise<void>} */
  reshape(shape, blamed) {
    return this.#enqueue(async (state) => {
      let checked = await check(state.checked.weights, shape);
      if (checked.rules.shape === state.checked.rules.shape) return;
      const left = this.#byShape.get(checked.rules.shape);
      if (left) {
        // The default shape may have gone unnamed, and naming it would make another version of the same weights.
        const rules = { ...checked.weights.rules };
        if (!left.rules?.shape) delete rules.shape;
        const back = { ...left, search: checked.weights.search, rules };
        checked = await check({ ...back, tuned: playAlike(left, back) ? left.tuned : undefined });
      }
      this.#byShape.set(state.checked.rules.shape, state.checked.weights);
      this.#earlier.push(state);
      this.#open = undefined;
      this.#edited({ ...state, checked }, true, `${stem(this.name)}-${checked.rules.shape}`);
    }, blamed);
  }

  /** @param {{ weights: Weights, name: string, isTuned?: boolean }} source @param {Element} [blamed] @returns {Promise<void>} */
  choose({ weights, name, isTuned = Boolean(weights.tuned) }, blamed) {
    return this.#replace(async () => ({ checked: await check(weights), name, isTuned }), blamed);
  }

  /** @param {string} file @param {() => Promise<number[]>} bytes @param {Element} blamed @returns {Promise<void>} */
  load(file, bytes, blamed) {
    return this.#replace(async () => {
      /** @type {Checked} */
      const checked = await bytes()
        .then((bytes) => answerTo({ ask: "read", bytes }))
        .catch((error) => Promise.reject(new Error(`${file}: ${error.message}`)));
      const isTuned = Boolean(checked.weights.tuned);
      return { checked, isTuned, name: this.versions.add(checked, checked.weights.name ?? stem(file), isTuned).name };
    }, blamed);
  }

  /** @returns {void} */
  undo() {
    this.#enqueue(async (current) => {
      const state = this.#earlier.pop();
      if (!state) return;
      // The open version must not follow into another player's edits.
      if (state.name !== current.name || this.#isKnown(state.checked.weights)) this.#open = undefined;
      this.#edited(state, true);
    });
  }

  /** @param {() => Promise<State>} source @param {Element} [blamed] @returns {Promise<void>} */
  #replace(source, blamed) {
    return (this.#queue = this.#queue
      .then(async () => {
        const state = await source();
        if (this.#state) this.#earlier.push(this.#state);
        [this.#open, this.#byShape] = [undefined, new Map()];
        this.#show(state, true);
      })
      .catch((error) => this.problem.show(error, blamed)));
  }

  /** @param {(state: State) => Promise<unknown>} step @param {Element} [blamed] @returns {Promise<void>} */
  #enqueue(step, blamed) {
    const run = async () => void (this.#state && (await step(this.#state)));
    return (this.#queue = this.#queue.then(run).catch((error) => this.problem.show(error, blamed)));
  }

  /** @param {State} state @param {boolean} [isRearranged] @param {string} [name] Of a new version. @returns {void} */
  #edited(state, isRearranged = false, name = `${stem(this.name)}-edited`) {
    const { weights, rules } = state.checked;
    const isKnown = this.#isKnown(weights);
    const open = this.versions.all.find((version) => version === this.#open && !version.score);
    if (!isKnown && open) this.versions.change(open, { weights, rules });
    else if (!isKnown)
      [this.#open, this.#openedBy] = [this.versions.add(state.checked, name, state.isTuned), this.#typing];
    // What was half typed, and then taken back or refused, is no version.
    else if (open && !isRearranged && this.#openedBy === this.#typing && !playAlike(open.weights, weights))
      this.versions.remove(open);
    this.#show(state, isRearranged);
  }

  /** @param {Weights} weights @returns {boolean} */
  #isKnown(weights) {
    return [...this.versions.all, ...this.catalog.players].some((it) => playAlike(it.weights, weights));
  }

  /** @param {State} state @param {boolean} isRearranged @returns {void} */
  #show(state, isRearranged) {
    this.#state = state;
    this.problem.clear();
    if (isRearranged) {
      this.#typing = undefined;
      this.#rebuilds++;
      this.dispatchEvent(new Event("replace"));
    }
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Weights} weights @param {string} [shape] @returns {Promise<Checked>} */
const check = (weights, shape) => answerTo({ ask: "check", weights, shape });

/** @param {string} name @returns {string} */
const stem = (name) => name.replace(/(-(edited|\d+x\d+)(-\d+)?|\.json)$/, "");

/** @param {State} state @param {Change} change @returns {Weights} */
function changed({ checked }, change) {
  const weights = structuredClone(checked.weights);
  change(weights);
  // The recorded score and command were those of other weights.
  delete weights.tuned;
  return weights;
}
