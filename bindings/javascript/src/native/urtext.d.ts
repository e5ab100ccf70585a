// The module that Emscripten makes.
import type { Functions } from './declarations.js';

export interface Api extends Functions {
  wasmMemory: WebAssembly.Memory;
  _malloc(size: number): number;
  _free(pointer: number): void;
  addFunction(callback: (...words: never[]) => unknown, signature: string): number;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): boolean;
    deleteContext(handle: number): void;
  };
}

export default function start(options: {
  instantiateWasm(imports: WebAssembly.Imports, take: (instance: WebAssembly.Instance) => void): void;
}): Promise<Api>;
