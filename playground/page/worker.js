// A worker's script. Its first message is the engine, and each later one an order for it.

/** @type {Promise<WebAssembly.Instance>} */
let started;
/** @type {WebAssembly.Memory} */
let memory;
let order = new Uint8Array();

/** Addresses beyond 2 GiB arrive as negative numbers. @param {number} address @param {number} length @returns {Uint8Array} */
const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);

const HOST = {
  milliseconds: () => performance.now(),
  copy_order: (/** @type {number} */ to) => bytesAt(to, order.length).set(order),
  post_text: (/** @type {number} */ text, /** @type {number} */ length) =>
    postMessage(new TextDecoder().decode(bytesAt(text, length))),
};

/**
 * The library of charts asks for wasm-bindgen's functions too, and the page never draws with it.
 * @param {WebAssembly.Module} engine @returns {WebAssembly.Imports}
 */
function importsOf(engine) {
  /** @type {WebAssembly.Imports} */
  const imports = { worker: HOST };
  for (const { module, name } of WebAssembly.Module.imports(engine)) {
    (imports[module] ??= {})[name] ??= () => {
      throw new Error(`the worker has no ${name}`);
    };
  }
  return imports;
}

onmessage = async (/** @type {{ data: WebAssembly.Module | string }} */ { data }) => {
  if (typeof data !== "string") return void (started = WebAssembly.instantiate(data, importsOf(data)));
  try {
    const engine = /** @type {{ memory: WebAssembly.Memory, obey: (length: number) => void }} */ (
      (await started).exports
    );
    [memory, order] = [engine.memory, new TextEncoder().encode(data)];
    engine.obey(order.length);
  } catch (error) {
    postMessage(JSON.stringify({ failure: String(error) }));
  }
};
