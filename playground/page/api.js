// Requests to the engine, which is the server, or the browser's own workers where the page is one file.

import { part } from "./dom.js";
import { askServer } from "./server.js";
import { askWorkers, hasEngine } from "./workers.js";

export class Refusal extends Error {
  /** @param {string} message @param {string | null} field The field at fault, if the engine knows it. */
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

/**
 * Hands each answer to `take` as it arrives. Aborting stops the work, and is no error.
 * @template T
 * @param {Ask} request @param {(answer: T) => void} take @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function ask(request, take, signal) {
  /** @type {Refusal | undefined} */
  let refusal;
  /** @param {Answer} answer @returns {void} */
  const hear = (answer) => {
    if (signal?.aborted || refusal) return;
    part("page-problem").textContent = answer.field === "server" ? String(answer.error) : "";
    if (answer.error === undefined) take(/** @type {T} */ (answer));
    else refusal = new Refusal(answer.error, answer.field);
  };
  await (hasEngine ? askWorkers : askServer)(request, hear, signal);
  if (refusal) throw refusal;
}

/**
 * The answer to a request that has just one.
 * @template T @param {Ask} request @param {AbortSignal} [timeout] @returns {Promise<T>}
 */
export function answerTo(request, timeout) {
  return new Promise((resolve, reject) =>
    ask(request, resolve, timeout).then(() => reject(new Refusal("the engine gave no answer in time")), reject),
  );
}
