// The weights being edited. The server checks every change, and the rest of the page uses the last that passed.

import { ask } from "./api.js";
import { Problem } from "./fields.js";

/** Sends `replace` when the form must be rebuilt, and `change` after every check. */
export class Draft extends EventTarget {
  /** The last weights that passed. @type {Checked | undefined} */
  checked;
  /** Whether they are the weights that the form shows. */
  isValid = false;
  problem = new Problem("weights-problem");
  /** @type {Weights} */
  #typed = { terms: [], loss: {} };
  #request = new AbortController();
  #checking = Promise.resolve();

  /** The form's weights once they are checked, unless they are refused. @returns {Promise<Checked | undefined>} */
  async settled() {
    for (let awaited; awaited !== this.#checking;) await (awaited = this.#checking);
    return this.isValid ? this.checked : undefined;
  }

  /** Changes a value that a field already shows. @param {(weights: Weights) => void} change @returns {void} */
  edit(change) {
    change(this.#typed);
    // The recorded score was that of other weights.
    delete this.#typed.tuned;
    this.isValid = false;
    this.#send({ ask: "check", weights: this.#typed }, (checked) => {
      [this.checked, this.isValid] = [checked, true];
    });
  }

  /** Changes which fields there are, or nothing if that is refused. @param {(weights: Weights) => void} change @returns {void} */
  rearrange(change) {
    const weights = structuredClone(this.#typed);
    change(weights);
    delete weights.tuned;
    this.load({ ask: "check", weights });
  }

  /** @returns {void} */
  recheck() {
    this.load({ ask: "check", weights: this.#typed });
  }

  /** @param {string} shape @returns {void} */
  reshape(shape) {
    this.load({ ask: "check", weights: this.#typed, shape });
  }

  /** Replaces the weights by the answer to a request. @param {object} request @param {Element} [blamed] @returns {void} */
  load(request, blamed) {
    this.#send(request, (checked) => this.#replace(checked), blamed);
  }

  /** @param {Checked} checked @returns {void} */
  adopt(checked) {
    this.#request.abort();
    this.problem.clear();
    this.#replace(checked);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Checked} checked @returns {void} */
  #replace(checked) {
    [this.checked, this.isValid, this.#typed] = [checked, true, structuredClone(checked.weights)];
    this.dispatchEvent(new Event("replace"));
  }

  /** @param {object} request @param {(checked: Checked) => void} accept @param {Element} [blamed] @returns {void} */
  #send(request, accept, blamed) {
    this.#request.abort();
    this.#request = new AbortController();
    /** @param {Checked} checked @returns {void} */
    const take = (checked) => {
      this.problem.clear();
      accept(checked);
      this.dispatchEvent(new Event("change"));
    };
    this.#checking = ask(request, take, this.#request.signal).catch((error) => {
      this.problem.show(error, blamed);
      this.dispatchEvent(new Event("change"));
    });
  }
}
