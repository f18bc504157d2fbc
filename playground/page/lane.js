// A worker with the engine, and the orders that wait for it.

import { part } from "./dom.js";

/** A worker cannot be interrupted, only replaced, and that costs its tables. So unwanted work may go on for this long. */
const GRACE_MILLISECONDS = 400;

/** @type {Promise<{ script: string, engine: WebAssembly.Module }> | undefined} */
let unpacked;

/** @param {string} id @returns {Blob} */
function embedded(id) {
  const text = atob(part(id).textContent ?? "");
  return new Blob([Uint8Array.from({ length: text.length }, (_, index) => text.charCodeAt(index))]);
}

/** @returns {Promise<{ script: string, engine: WebAssembly.Module }>} */
async function unpack() {
  const bytes = new Response(embedded("engine").stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
  return { script, engine: await WebAssembly.compile(await bytes) };
}

export class Lane {
  /** @type {Worker | undefined} */
  #worker;
  #queue = Promise.resolve();

  /**
   * Gives an order once the earlier ones have ended, and waits for its own end.
   * @param {object} order @param {(message: WorkerMessage) => unknown} hear @param {AbortSignal} [signal]
   * @param {number} [seconds] The most that it may take. @returns {Promise<void>}
   */
  run(order, hear, signal, seconds) {
    return (this.#queue = this.#queue
      .then(async () => {
        if (signal?.aborted) return;
        const { script, engine } = await (unpacked ??= unpack());
        if (!this.#worker) (this.#worker = new Worker(script)).postMessage(engine);
        await this.#attend(this.#worker, order, hear, signal, seconds);
      })
      .catch((error) => void hear({ answer: { error: `this browser cannot run the engine: ${error}` } })));
  }

  /** Adds to the order that is under way. @param {object} order @returns {void} */
  tell(order) {
    this.#worker?.postMessage(JSON.stringify(order));
  }

  /**
   * @param {Worker} worker @param {object} order @param {(message: WorkerMessage) => unknown} hear
   * @param {AbortSignal} [signal] @param {number} [seconds] @returns {Promise<void>}
   */
  #attend(worker, order, hear, signal, seconds) {
    return new Promise((resolve) => {
      const end = () => {
        timers.forEach(clearTimeout);
        signal?.removeEventListener("abort", abandon);
        resolve();
      };
      /** @param {string} error @returns {void} */
      const replace = (error) => {
        worker.terminate();
        this.#worker = undefined;
        hear({ answer: { error } });
        end();
      };
      const abandon = () => timers.push(setTimeout(replace, GRACE_MILLISECONDS, "it was stopped"));
      const late = `this was given up after ${seconds} seconds; a lower depth is faster`;
      const timers = seconds ? [setTimeout(replace, 1000 * seconds, late)] : [];
      if (signal?.aborted) return end();
      signal?.addEventListener("abort", abandon);
      worker.onerror = ({ message }) => replace(`the engine failed: ${message ?? "its worker did not start"}`);
      worker.onmessage = ({ data }) => {
        /** @type {WorkerMessage} */
        const message = JSON.parse(data);
        if (message.failure) replace(`the engine failed: ${message.failure}`);
        else if (message.ended) end();
        else hear(message);
      };
      this.tell(order);
    });
  }
}
