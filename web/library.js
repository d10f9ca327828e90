// Asking the library, which runs in workers so that the page never freezes.

/** A refusal in words for the player. */
class Refusal extends Error {
  /** @param {string} message @param {string | null} [help] */
  constructor(message, help) {
    super(message);
    this.help = help;
  }
}

async function compileModule() {
  const packed = atob(byId("module").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiledModule = compileModule();
const workerAddress = URL.createObjectURL(
  new Blob([byId("worker").textContent], { type: "text/javascript" }),
);

/** One worker, which answers in the order of the requests. */
class Library {
  constructor() {
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** @type {((response: { answer?: unknown, error?: string, help?: string, crash?: string }) => void)[]} */
    this.waiting = [];
  }

  /** @param {WebAssembly.Module} module */
  start(module) {
    const worker = new Worker(workerAddress);
    worker.postMessage(module);
    worker.onmessage = ({ data }) => this.waiting.shift()?.(data);
    worker.onerror = (event) => this.waiting.shift()?.({ crash: event.message ?? "no worker" });
    return worker;
  }

  /**
   * @template {keyof Answers} Ask
   * @param {Ask} ask @param {Partial<Input> & Record<string, unknown>} request
   * @returns {Promise<Answers[Ask]>}
   */
  async ask(ask, { bytes = new Uint8Array(), ...request } = {}) {
    const module = await compiledModule;
    const worker = (this.worker ??= this.start(module));
    worker.postMessage([JSON.stringify({ ask, ...request }), bytes]);
    /** @type {Parameters<Library["waiting"][0]>[0]} */
    const { answer, error, help, crash } = await new Promise((done) => this.waiting.push(done));
    if (error) throw new Refusal(error, help);
    if (crash) {
      this.stop();
      const causes =
        "The input may be too large for this device's memory. Your games are unchanged.";
      throw new Refusal(`The program stopped: ${crash}`, causes);
    }
    return /** @type {Answers[Ask]} */ (answer);
  }

  stop() {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting = [];
  }

  /** Gives up the requests that have no answer yet. Their promises never settle. */
  cancel() {
    if (this.waiting.length) this.stop();
  }
}

/** The second takes the long requests, which the player may overtake. */
const [library, searcher] = [new Library(), new Library()];

/** @param {string} text @returns {Input} */
function textInput(text, name = "the text") {
  const bytes = new TextEncoder().encode(text);
  return { files: [{ name, size: bytes.length }], bytes };
}
