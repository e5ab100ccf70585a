import { UrtextError } from '../errors.js';
import type { Invoke } from './call.js';
import type { Library } from './library.js';
import { type Answer, ask } from './result.js';

const forgotten = new FinalizationRegistry<() => void>((release) => {
  release();
});

/** Something in the library's memory. The garbage collector frees it in time, but does not know its size. */
export abstract class Handle {
  /** @internal */
  readonly library: Library;
  #pointer: number;
  readonly #release: () => void;

  /** @internal `prepare` runs before the release. It may not refer to this object. */
  constructor(library: Library, pointer: number, prepare?: () => void) {
    this.library = library;
    this.#pointer = pointer;
    this.#release = releaser(library, pointer, prepare);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) throw new UrtextError('invalid_argument', 'it has been closed');
    return this.#pointer;
  }

  /** @internal Null for none. One that a crashed library made would point into another memory. */
  pointerOf(other: Handle | undefined): number {
    if (other && other.library !== this.library)
      throw new UrtextError('invalid_argument', 'it was made before Urtext stopped; make it again');
    return other?.pointer ?? 0;
  }

  /** Frees it now. What was made from it stays valid. */
  close(): void {
    if (this.#pointer === 0) return;
    this.#pointer = 0;
    forgotten.unregister(this);
    this.#release();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** @internal */
  ask<Json>(invoke: Invoke): Answer<Json> {
    return ask<Json>(this.library, invoke);
  }
}

function releaser(library: Library, pointer: number, prepare?: () => void): () => void {
  return () => {
    if (library.hasCrashed) return;
    prepare?.();
    library.api._urtext_release(pointer);
  };
}
