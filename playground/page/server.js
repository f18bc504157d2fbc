// Requests to the server, which answers with one JSON value a line.

const SILENCE = { error: "the server does not answer; is tune2048 serve still running?", field: "server" };

/** @type {Transport} */
export async function askServer(request, hear, signal) {
  for await (const answer of answers(request, signal)) hear(answer);
}

/** @param {Ask} request @param {AbortSignal} [signal] @returns {AsyncGenerator<Answer>} */
async function* answers(request, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch("api", { method: "POST", headers, body: JSON.stringify(request), signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
      const lines = (unfinished + chunk).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) yield JSON.parse(line);
    }
  } catch {
    yield SILENCE;
  }
}
