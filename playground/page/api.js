// Requests to the server, which answers with one JSON value a line.

const SILENCE = "the server does not answer; is tune2048 serve still running?";

export class Refusal extends Error {
  /** @param {string} message @param {string | null} field The field at fault, if the server knows it. */
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

/**
 * Hands each answer to `take` as it arrives. Aborting stops the server's work, and is no error.
 * @template T
 * @param {object} request @param {(answer: T) => void} take @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function ask(request, take, signal) {
  for await (const line of lines(request, signal)) {
    if (signal?.aborted) return;
    const answer = JSON.parse(line);
    if ("error" in answer) throw new Refusal(answer.error, answer.field);
    take(answer);
  }
}

/** The answer to a request that has just one. @template T @param {object} request @returns {Promise<T>} */
export function answerTo(request) {
  return new Promise((resolve, reject) => ask(request, resolve).then(() => reject(new Refusal(SILENCE)), reject));
}

/** @param {object} request @param {AbortSignal} [signal] @returns {AsyncGenerator<string>} */
async function* lines(request, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch("api", { method: "POST", headers, body: JSON.stringify(request), signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
      const parts = (unfinished + chunk).split("\n");
      unfinished = parts.pop() ?? "";
      yield* parts;
    }
  } catch {
    if (!signal?.aborted) throw new Refusal(SILENCE);
  }
}
