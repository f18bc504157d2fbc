// The weights in play. The engine checks every change, one at a time, and a refused one changes nothing.

import { answerTo } from "./api.js";
import { part } from "./dom.js";
import { Problem, followedBy } from "./fields.js";
import { phaseNames } from "./format.js";
import { reshaped } from "./shapes.js";
import { formulaKey, hold, release, restore, unapplied } from "./unapplied.js";
import { evaluators, originOf, playAlike } from "./versions.js";

/** @import { Box } from "./unapplied.js" */
/** @import { Versions } from "./versions.js" */
/** @typedef {(weights: Weights) => unknown} Change */
/** @typedef {{ checked: Checked, name: string, isTuned: boolean, origin: Original, shapes?: Shapes }} State */
/** The control at which a refusal is shown, or what else becomes of it. @typedef {Element | ((error: unknown) => void)} Blamed */

/** Sends `replace` when the form must be rebuilt, and `change` when other weights are in play. */
export class Draft extends EventTarget {
  problem = new Problem("weights-problem");
  /** Whose numbers the form shows: 0 for the weights' own, and then each phase's. */
  phase = 0;
  /** What the last change did that the user might not expect. */
  note = "";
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
  /** @type {Promise<unknown>} */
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

  /** The name of the player before any edit. @returns {string} */
  get origin() {
    return this.#state?.origin.name ?? "";
  }

  /** All that it takes to choose these weights again. @returns {Source | undefined} */
  get source() {
    return this.#state && { ...versionOf(this.#state), name: this.name };
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Waits for the changes under way. @returns {Promise<unknown>} */
  settled() {
    return this.#queue;
  }

  /** The same, but it fails if a formula is typed and not applied, since the old one would play. @returns {Promise<State>} */
  async applied() {
    await this.settled();
    const state = this.#state;
    if (!state) throw new Error("there is no player yet");
    evaluators(state.checked.weights).forEach(({ terms = [] }, phase) => {
      const index = terms.findIndex((used) => "per" in used && unapplied(formulaKey(this.origin, used)));
      const label = state.checked.terms[phase][index]?.label;
      const where = phase === this.phase ? "" : `, among the numbers for ${phaseNames(state.checked.weights)[phase]},`;
      if (label)
        throw new Error(`the change to ${label}${where} is not applied: press Apply or Discard below its formula`);
    });
    return state;
  }

  /** The version of the weights in play, which no later edit changes. @returns {Promise<Version>} */
  async freeze() {
    const state = await this.applied();
    this.#open = this.#typing = undefined;
    return this.versions.add({ ...versionOf(state), name: this.name });
  }

  /** Marks a field whose text is not in play, and keeps that text. @param {Box} box @param {string} message @returns {void} */
  hold(box, message) {
    if (this.checked) hold(box, message, this.origin, this.checked.weights);
  }

  /** Keeps later edits from changing a version. @param {Version} version @returns {void} */
  close(version) {
    if (this.#open === version) this.#open = undefined;
  }

  /** Applies what a field holds. If that is refused, what it held before stays in play. @param {Box} box @param {Change} change @returns {void} */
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
        release(box);
        if (this.#earlier.at(-1) !== from) this.#earlier.push(from);
        this.#edited({ ...from, checked }, isLate);
      } catch (error) {
        if (this.#state !== from) this.#edited(from);
        this.hold(box, followedBy(error, "The earlier value stays in play."));
      }
    });
  }

  /** Makes what was typed the value to fall back on. @returns {void} */
  endTyping() {
    this.#enqueue(async () => (this.#typing = undefined));
  }

  /** @param {number} phase @returns {Promise<boolean>} */
  showPhase(phase) {
    return this.#enqueue(async (state) => {
      this.phase = phase;
      this.#show(state, true);
    });
  }

  /** Changes which fields there are. @param {Change} change @param {Blamed} [blamed] @returns {Promise<boolean>} */
  rearrange(change, blamed) {
    return this.#enqueue(async (state) => {
      const checked = await check(changed(state, change));
      this.#earlier.push(state);
      this.#edited({ ...state, checked }, true);
    }, blamed);
  }

  /** Applies the shape that a field holds. @param {Box} box @returns {Promise<boolean>} */
  reshape(box) {
    const shape = box.value;
    const step = async (/** @type {State} */ state) => {
      const { checked, shapes, note } = await reshaped(state.checked, shape, state.shapes);
      release(box);
      if (checked === state.checked) return;
      this.#earlier.push(state);
      this.#open = undefined;
      this.#edited({ ...state, checked, shapes }, true, `${stem(this.name)}-${checked.rules.shape}`, note);
      // Other edits may have come to the same weights, and these are the lists to bring back now.
      if (this.version) this.versions.change(this.version, { shapes });
    };
    return this.#enqueue(step, (error) => this.hold(box, followedBy(error, "The earlier shape stays in play.")));
  }

  /** @param {Source} source @param {Blamed} [blamed] @param {AbortSignal} [timeout] @returns {Promise<boolean>} */
  choose({ weights, name, isTuned = Boolean(weights.tuned), origin, shapes }, blamed, timeout) {
    return this.#replace(async () => {
      const checked = await check(weights, timeout);
      const state = { checked, name, isTuned, shapes, origin: origin ?? originOf(checked, name, isTuned) };
      // Later edits, or a deletion, may have taken the version that held these edits.
      if (origin && !this.#isKnown(checked.weights)) this.versions.add(versionOf(state));
      return state;
    }, blamed);
  }

  /** @param {string} file @param {() => Promise<number[]>} bytes @param {Element} blamed @returns {Promise<boolean>} */
  load(file, bytes, blamed) {
    return this.#replace(async () => {
      /** @type {Checked} */
      const checked = await bytes()
        .then((bytes) => answerTo({ ask: "read", bytes }))
        .catch((error) => Promise.reject(new Error(`${file}: ${error.message}`)));
      const isTuned = Boolean(checked.weights.tuned);
      const { name, origin, shapes } = this.versions.add(
        originOf(checked, checked.weights.name ?? stem(file), isTuned),
      );
      return { checked, name, isTuned, shapes, origin: origin ?? originOf(checked, name, isTuned) };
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

  /** @param {() => Promise<State>} source @param {Blamed} [blamed] @returns {Promise<boolean>} */
  #replace(source, blamed) {
    return this.#inTurn(async () => {
      const state = await source();
      if (this.#state) this.#earlier.push(this.#state);
      if (state.origin.name !== this.origin) this.phase = 0;
      this.#open = undefined;
      this.#show(state, true);
    }, blamed);
  }

  /** @param {(state: State) => Promise<unknown>} step @param {Blamed} [blamed] @returns {Promise<boolean>} */
  #enqueue(step, blamed) {
    return this.#inTurn(async () => this.#state && step(this.#state), blamed);
  }

  /** Says whether the step was accepted. @param {() => Promise<unknown>} step @param {Blamed} [blamed] @returns {Promise<boolean>} */
  #inTurn(step, blamed) {
    /** @param {unknown} error @returns {boolean} */
    const refuse = (error) => {
      if (typeof blamed === "function") blamed(error);
      else this.problem.show(error, blamed);
      return false;
    };
    return (this.#queue = this.#queue.then(step).then(() => true, refuse));
  }

  /** @param {State} state @param {boolean} [isRearranged] @param {string} [name] Of a new version. @param {string} [note] @returns {void} */
  #edited(state, isRearranged = false, name = `${stem(this.name)}-edited`, note = "") {
    const { weights, rules } = state.checked;
    const isKnown = this.#isKnown(weights);
    const open = this.versions.all.find((version) => version === this.#open && !version.score);
    if (!isKnown && open) this.versions.change(open, { weights, rules });
    else if (!isKnown) [this.#open, this.#openedBy] = [this.versions.add({ ...versionOf(state), name }), this.#typing];
    // What was half typed, and then taken back or refused, is no version.
    else if (open && !isRearranged && this.#openedBy === this.#typing && !playAlike(open.weights, weights))
      this.versions.remove(open);
    this.#show(state, isRearranged, note);
  }

  /** @param {Weights} weights @returns {boolean} */
  #isKnown(weights) {
    return [...this.versions.all, ...this.catalog.players].some((it) => playAlike(it.weights, weights));
  }

  /** @param {State} state @param {boolean} isRearranged @param {string} [note] @returns {void} */
  #show(state, isRearranged, note = "") {
    [this.#state, this.note, this.phase] = [state, note, Math.min(this.phase, state.checked.terms.length - 1)];
    this.problem.clear();
    if (isRearranged) {
      this.#typing = undefined;
      this.#rebuilds++;
      this.dispatchEvent(new Event("replace"));
      restore(part("weights"), this.origin, state.checked.weights);
    }
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Weights} weights @param {AbortSignal} [timeout] @returns {Promise<Checked>} */
const check = (weights, timeout) => answerTo({ ask: "check", weights }, timeout);

/** @param {State} state @returns {Omit<Version, "id">} */
const versionOf = ({ checked: { weights, rules }, ...rest }) => ({ weights, rules, ...rest });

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
