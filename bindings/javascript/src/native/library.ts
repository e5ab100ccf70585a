// The instance of the WebAssembly module that this thread uses.
import { UrtextError } from '../errors.js';
import start, { type Api } from './urtext.js';

export class Library {
  readonly #api: Api;
  #crash: UrtextError | undefined;
  readonly #functions = new Map<object, Map<string, number>>();

  constructor(api: Api) {
    this.#api = api;
  }

  get api(): Api {
    if (this.#crash) throw this.#crash;
    return this.#api;
  }

  get hasCrashed(): boolean {
    return this.#crash !== undefined;
  }

  /** Growth detaches a view, so none may be kept across a call. */
  bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.#api.wasmMemory.buffer, address >>> 0, size >>> 0);
  }

  get words(): DataView {
    return new DataView(this.#api.wasmMemory.buffer);
  }

  word(address: number): number {
    return this.words.getUint32(address >>> 0, true);
  }

  /** The pointer to a function that is given this library, and then the words of its signature. */
  pointerTo(callback: (library: Library, ...words: never[]) => unknown, signature: string): number {
    const bySignature = this.#functions.get(callback) ?? new Map<string, number>();
    const pointer = bySignature.get(signature) ?? this.api.addFunction(callback.bind(null, this), signature);
    this.#functions.set(callback, bySignature.set(signature, pointer));
    return pointer;
  }

  /** After a trap, such as a full stack, the module's memory is in no known state. */
  crash(cause: unknown): UrtextError {
    this.#crash ??= new UrtextError('fault', `Urtext has stopped (${String(cause)}); mount the game again`, {
      cause,
    });
    return this.#crash;
  }
}

/** Node fetches no files. An import of its module would trouble browsers and bundlers. */
async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === 'file:' && 'process' in globalThis)
    return process.getBuiltinModule('node:fs').promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}

let compiled: Promise<WebAssembly.Module> | undefined;
let current: Promise<Library> | undefined;

/** The package's WebAssembly. A page can post it to its workers, which then need not compile it again. */
export function compile(): Promise<WebAssembly.Module> {
  compiled ??= read(new URL('urtext.wasm', import.meta.url))
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}

/** Takes what compile() gave elsewhere, or what you have compiled from "urtext/urtext.wasm". Call it first. */
export function useCompiled(module: WebAssembly.Module): void {
  compiled = Promise.resolve(module);
}

async function instantiate(): Promise<Library> {
  const module = await compile();
  return new Promise((resolve, reject) => {
    start({
      instantiateWasm: (imports, take) => void WebAssembly.instantiate(module, imports).then(take, reject),
    }).then((api) => {
      resolve(new Library(api));
    }, reject);
  });
}

export function library(): Promise<Library> {
  current = current?.then((old) => (old.hasCrashed ? instantiate() : old), instantiate) ?? instantiate();
  return current;
}
