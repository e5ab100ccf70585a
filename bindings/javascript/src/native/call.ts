// One call of the C API, with the memory that its arguments take.
import { type Place, refuse, type Status, UrtextError } from '../errors.js';
import { layouts, type Structs } from './declarations.js';
import type { Library } from './library.js';
import { type Bytes, decode, decodeName, encode, viewOf } from './text.js';
import type { Api } from './urtext.js';

/** Is called as the work goes on. `total` may grow. If it throws, the call ends and throws the same. */
export type Progress = (done: number, total: number) => void;

export interface Watched {
  onProgress?: Progress | undefined;
}

type StructName = keyof Structs;
type Members = Record<string, { offset: number; kind: string }>;

const ranges: Record<string, [number, number]> = {
  u32: [0, 2 ** 32 - 1],
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u64: [0, Number.MAX_SAFE_INTEGER],
  i64: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
};

/** WebAssembly would silently take another number in its place. */
export function whole(role: string, value: unknown, kind = 'i32'): number {
  const [least, most] = ranges[kind] ?? [0, 0];
  const number = typeof value === 'boolean' ? Number(value) : value;
  if (typeof number === 'number' && Number.isInteger(number) && number >= least && number <= most) return number;
  return refuse(role, value, `a whole number from ${least} to ${most}`);
}

/** For one of the header's enums, by its name. */
export function chosen(role: string, name: string, meanings: Record<string, number>): number {
  return (
    new Map(Object.entries(meanings)).get(name) ?? refuse(role, name, `one of ${Object.keys(meanings).join(', ')}`)
  );
}

/** The calls that are under way, the innermost last. */
const running: Call[] = [];

/** For a callback. No exception may pass through the library, so the innermost call keeps it. */
export function guarded(failed: number, work: (call: Call) => number): number {
  const call = running.at(-1);
  if (!call) return failed;
  try {
    return work(call);
  } catch (error) {
    call.thrown ??= { error };
    return failed;
  }
}

function tellProgress(_library: Library, _user: number, done: bigint, total: bigint): number {
  return guarded(1, (call) => {
    if (!call.thrown) call.onProgress?.(Number(done), Number(total));
    return call.thrown ? 1 : 0;
  });
}

function tellEvent(_library: Library, ...words: number[]): void {
  guarded(0, (call) => {
    if (!call.thrown) call.onEvent?.(...words);
    return 0;
  });
}

export class Call {
  readonly library: Library;
  /** Where the library puts a new handle or another answer, and an error. */
  readonly out: number;
  readonly error: number;
  onProgress: Progress | undefined;
  onEvent: ((...words: number[]) => void) | undefined;
  thrown: { error: unknown } | undefined;
  readonly #blocks: number[] = [];
  readonly #handles: number[] = [];

  constructor(library: Library) {
    this.library = library;
    this.error = this.allocate(24);
    this.out = this.error + 8;
  }

  /** Zeros, unless the caller is to fill them. */
  allocate(size: number, isCleared = true): number {
    const address = size < 2 ** 32 ? this.library.api._malloc(Math.max(size, 1)) >>> 0 : 0;
    if (address === 0) throw new UrtextError('limit', `out of memory, for ${size} bytes`, { code: 'out_of_memory' });
    this.#blocks.push(address);
    if (isCleared) this.library.bytes(address, size).fill(0);
    return address;
  }

  copy(data: Bytes): number {
    const bytes = viewOf(data);
    const address = this.allocate(bytes.length, false);
    this.library.bytes(address, bytes.length).set(bytes);
    return address;
  }

  /** Null for none. */
  copyIfAny(data: Bytes | undefined): number {
    return data === undefined ? 0 : this.copy(data);
  }

  text(text: string | Bytes): [address: number, size: number] {
    const bytes = typeof text === 'string' ? encode(text) : viewOf(text);
    return [this.copy(bytes), bytes.length];
  }

  struct<Name extends StructName>(name: Name, values: Structs[Name]): number {
    return this.list(name, [values])[0];
  }

  list<Name extends StructName>(name: Name, items: readonly Structs[Name][]): [address: number, count: number] {
    const { size, members } = layouts[name] as { size: number; members: Members };
    const address = this.allocate(size * items.length);
    const ownSize = members.size?.offset === 0 ? { size } : {};
    items.forEach((item, index) => {
      this.#write(address + index * size, name, name, { ...item, ...ownSize });
    });
    return [address, items.length];
  }

  texts(texts: readonly (string | Bytes)[]): [address: number, count: number] {
    const spans = texts.map((text) => this.text(text));
    return this.list(
      'urtext_text',
      spans.map(([data, size]) => ({ data, size })),
    );
  }

  monitor({ onProgress }: Watched): number {
    // It also ends the call when a listener has thrown.
    if (!onProgress && !this.onEvent) return 0;
    this.onProgress = onProgress;
    const callback = this.library.pointerTo(tellProgress, 'iijj');
    this.check(this.library.api._urtext_monitor_create(callback, 0, this.out, this.error));
    return this.keep(this.answer);
  }

  /** The pointer for the call's one callback that gives nothing. It comes before monitor(). */
  listener(signature: string, onEvent: (...words: number[]) => void): number {
    this.onEvent = onEvent;
    return this.library.pointerTo(tellEvent, signature);
  }

  get answer(): number {
    return this.library.word(this.out);
  }

  /** Releases the handle when this call ends. */
  keep(handle: number): number {
    this.#handles.push(handle);
    return handle;
  }

  /** The content of the urtext_text at that address. */
  textAt(address: number): Uint8Array {
    const { data, size } = layouts.urtext_text.members;
    return this.library.bytes(this.library.word(address + data.offset), this.library.word(address + size.offset));
  }

  check(status: number): void {
    if (status === 0 && !this.thrown) return;
    const error = status === 0 ? undefined : this.#takeError(status);
    throw this.thrown && error?.status !== 'io' ? this.thrown.error : (error as UrtextError);
  }

  end(): void {
    if (this.library.hasCrashed) return;
    for (const handle of this.#handles) this.library.api._urtext_release(handle);
    for (const block of this.#blocks) this.library.api._free(block);
  }

  #takeError(status: number): UrtextError {
    const { api, words } = this.library;
    const address = this.library.word(this.error);
    const members = layouts.urtext_error.members;
    const text = (member: { offset: number }): string => decodeName(this.textAt(address + member.offset));
    const place: Place = {};
    for (const name of ['line', 'offset'] as const) {
      const number = Number(words.getBigInt64(address + members[name].offset, true));
      if (number >= 0) place[name] = number;
    }
    if (text(members.file)) place.file = text(members.file);
    const name = decode(this.library.bytes(api._urtext_status_name(status), 32)).split('\0')[0] as Status;
    const cause = this.thrown && { cause: this.thrown.error };
    const reason = cause?.cause instanceof Error ? ` (${cause.cause.message})` : '';
    const error = new UrtextError(name, text(members.description) + reason, {
      place,
      code: text(members.code),
      ...cause,
    });
    api._urtext_error_free(address);
    return error;
  }

  #write(address: number, role: string, kind: string, value: unknown): void {
    if (value === undefined) return;
    if (kind === 'urtext_text' && (typeof value === 'string' || value instanceof Uint8Array)) {
      const [data, size] = this.text(value);
      this.#write(address, role, kind, { data, size });
    } else if (kind in layouts) {
      if (typeof value !== 'object' || value === null) refuse(role, value, kind === 'urtext_text' ? 'text' : kind);
      for (const [name, member] of Object.entries<Members[string]>(layouts[kind as StructName].members))
        this.#write(address + member.offset, name, member.kind, (value as Record<string, unknown>)[name]);
    } else if (kind === 'f32') {
      this.library.words.setFloat32(address, Number(value), true);
    } else if (kind.endsWith('64')) {
      this.library.words.setBigInt64(address, BigInt(whole(role, value, kind)), true);
    } else {
      this.library.words.setInt32(address, whole(role, value, kind), true);
    }
  }
}

/** Passes its arguments to one function, and gives that function's status. */
export type Invoke = (api: Api, call: Call) => number;

/** Gives what `work` gives, which may make any number of calls. */
export function within<T>(library: Library, work: (call: Call) => T): T {
  const call = new Call(library);
  running.push(call);
  try {
    return work(call);
  } catch (error) {
    // A full stack is a RangeError, or in Firefox an InternalError.
    const isTrap =
      error instanceof WebAssembly.RuntimeError ||
      (error instanceof Error && /call stack|recursion/.test(error.message));
    throw isTrap && error !== call.thrown?.error && !(error instanceof UrtextError) ? library.crash(error) : error;
  } finally {
    running.pop();
    call.end();
  }
}

/** Gives the handle that the function makes, if it makes one. */
export function make(library: Library, invoke: Invoke): number {
  return within(library, (call) => {
    call.check(invoke(library.api, call));
    return call.answer;
  });
}
