// The worker: it takes the compiled module, and then answers each request through it.

/**
 * @typedef {object} ModuleExports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer_at
 * @property {(requestLength: number) => number} respond
 */

/** @type {Promise<WebAssembly.Instance>} */
let instance;

/** @param {string} request @param {Uint8Array} input */
async function respond(request, input) {
  const module = /** @type {ModuleExports} */ (/** @type {unknown} */ ((await instance).exports));
  /** @param {number} length */
  const buffer = (length) => {
    // Asking for the address may grow the memory, which replaces its buffer.
    const address = module.buffer_at(length) >>> 0;
    return new Uint8Array(module.memory.buffer, address, length);
  };
  const bytes = new TextEncoder().encode(request);
  const whole = buffer(bytes.length + input.length);
  whole.set(bytes);
  whole.set(input, bytes.length);
  return JSON.parse(new TextDecoder().decode(buffer(module.respond(bytes.length))));
}

/** @param {MessageEvent<WebAssembly.Module | [string, Uint8Array]>} event */
onmessage = ({ data }) => {
  if (!Array.isArray(data)) instance = WebAssembly.instantiate(data);
  else
    respond(data[0], data[1]).then(postMessage, (cause) => postMessage({ crash: String(cause) }));
};
