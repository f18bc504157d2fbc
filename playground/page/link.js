// What the address carries: a player or edited weights, and a position. Anyone may have written it.

const MAX_CHARACTERS = 500_000;
const MAX_WEIGHTS_BYTES = 200_000;
const MAX_NAME_CHARACTERS = 100;

/**
 * @typedef {object} Link
 * @property {string} name A listed player's, unless there are weights.
 * @property {Weights} [weights]
 * @property {boolean} isTuned
 * @property {boolean} isAdvising
 * @property {Course} course
 */

/** @type {WeakMap<Weights, Promise<string | undefined>>} */
const packed = new WeakMap();

/** The part after `#`, which is empty if the weights are too large for one. @param {Link} link @returns {Promise<string>} */
export async function writeLink({ name, weights, isTuned, isAdvising, course: { seed, board, moves } }) {
  if (weights && !packed.has(weights)) packed.set(weights, pack(weights));
  const text = weights && (await packed.get(weights));
  const parts = {
    player: name,
    seed,
    board,
    advice: isAdvising && "1",
    tuned: text && isTuned && "1",
    weights: text,
    moves,
  };
  const given = Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return weights && !text ? "" : String(new URLSearchParams(given));
}

/** @param {string} address The part after `#`. @param {string} seed For one that names none. @returns {Promise<Link | undefined>} */
export async function readLink(address, seed) {
  if (address.length > MAX_CHARACTERS) throw new Error("the address is too long to be one of this page's");
  const parts = new URLSearchParams(address);
  const [name, weights] = [parts.get("player"), parts.get("weights")];
  if (name === null && weights === null) return undefined;
  return {
    name: (name || "shared").slice(0, MAX_NAME_CHARACTERS),
    weights: weights === null ? undefined : await unpack(weights),
    isTuned: parts.has("tuned"),
    isAdvising: parts.has("advice"),
    course: { seed: parts.get("seed") ?? seed, board: parts.get("board"), moves: parts.get("moves") ?? "" },
  };
}

/** Only what decides the moves, deflated, in base64url. @param {Weights} weights @returns {Promise<string | undefined>} */
async function pack({ terms, network, loss, phases, search, rules }) {
  const file = new Blob([JSON.stringify({ terms, network, loss, phases, search, rules })]);
  if (file.size > MAX_WEIGHTS_BYTES) return undefined;
  const bytes = await new Response(file.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text @returns {Promise<Weights>} */
async function unpack(text) {
  let size = 0;
  /** A few kilobytes can inflate to gigabytes. @type {TransformStream<Uint8Array, Uint8Array>} */
  const limit = new TransformStream({
    transform(chunk, next) {
      if ((size += chunk.length) > MAX_WEIGHTS_BYTES) next.terminate();
      else next.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const weights = Object(await new Response(inflated).json());
    if (size > MAX_WEIGHTS_BYTES) throw new RangeError();
    return weights;
  } catch {
    const fault =
      size > MAX_WEIGHTS_BYTES ? `are over ${MAX_WEIGHTS_BYTES / 1000} kB` : "are damaged; was the link cut short?";
    throw new Error(`the weights in the address ${fault}`);
  }
}
