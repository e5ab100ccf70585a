// Copies a urtext_result out of the module's memory.
import type { Warning } from '../errors.js';
import { type Call, type Invoke, within } from './call.js';
import { constants, layouts } from './declarations.js';
import type { Library } from './library.js';
import { decode, decodeName } from './text.js';

export type Numbers =
  | Uint8Array<ArrayBuffer>
  | Int8Array<ArrayBuffer>
  | Uint16Array<ArrayBuffer>
  | Int16Array<ArrayBuffer>
  | Uint32Array<ArrayBuffer>
  | Int32Array<ArrayBuffer>
  | Float32Array<ArrayBuffer>
  | Float64Array<ArrayBuffer>;

/** Numbers without gaps, the last index fastest. `shape` starts with the count of rows. */
export interface Table {
  data: Numbers;
  shape: number[];
}

/** Rows of RGBA from the top. */
export interface Image {
  width: number;
  height: number;
  pixels: Uint8Array<ArrayBuffer>;
}

const types: Record<number, (new (length: number) => Numbers) | undefined> = {
  [constants.U8]: Uint8Array,
  [constants.I8]: Int8Array,
  [constants.U16]: Uint16Array,
  [constants.I16]: Int16Array,
  [constants.U32]: Uint32Array,
  [constants.I32]: Int32Array,
  [constants.F32]: Float32Array,
  [constants.F64]: Float64Array,
};

function tableAt(call: Call, address: number): [string, Table] {
  const { library } = call;
  const members = layouts.urtext_array.members;
  const word = (name: keyof typeof members, index = 0): number =>
    library.word(address + members[name].offset + 4 * index);
  const [count, stride, first] = [word('count'), word('stride'), word('data')];
  const rowShape = Array.from({ length: word('row_rank') }, (_, index) => word('row_shape', index));
  const data = new (types[word('type')] ?? Uint8Array)(rowShape.reduce((product, side) => product * side, count));
  const bytes = new Uint8Array(data.buffer);
  const rowBytes = count === 0 ? 0 : bytes.length / count;
  if (rowBytes === stride) {
    bytes.set(library.bytes(first, bytes.length));
  } else if (count > 0) {
    const rows = library.bytes(first, (count - 1) * stride + rowBytes);
    for (let row = 0; row < count; ++row)
      bytes.set(rows.subarray(row * stride, row * stride + rowBytes), row * rowBytes);
  }
  return [decodeName(call.textAt(address + members.name.offset)), { data, shape: [count, ...rowShape] }];
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Only the caller knows the form.
export class Answer<Json> {
  readonly json: Json;
  readonly warnings: Warning[];
  readonly tables = new Map<string, Table>();

  constructor(call: Call, result: number) {
    const { api } = call.library;
    const parsed = (status: number): unknown => {
      call.check(status);
      return JSON.parse(decode(call.textAt(call.out)));
    };
    this.json = parsed(api._urtext_result_json(result, constants.JSON_SURROGATES, call.out, call.error)) as Json;
    this.warnings = parsed(
      api._urtext_result_warnings(result, constants.JSON_SURROGATES, call.out, call.error),
    ) as Warning[];
    call.check(api._urtext_result_array_count(result, call.out, call.error));
    for (let index = 0, count = call.answer; index < count; ++index) {
      call.check(api._urtext_result_array_at(result, index, call.out, call.error));
      this.tables.set(...tableAt(call, call.answer));
    }
  }

  table(name: string): Table {
    const table = this.tables.get(name);
    if (!table) throw new Error(`the result has no array "${name}"`);
    return table;
  }

  bytes(name = 'bytes'): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.table(name).data.buffer);
  }

  text(name = 'bytes'): string {
    return decode(this.bytes(name));
  }

  files(): Map<string, Uint8Array<ArrayBuffer>> {
    return new Map([...this.tables.keys()].map((name) => [name, this.bytes(name)]));
  }

  image(): Image {
    const [height = 0, width = 0] = this.table('pixels').shape;
    return { width, height, pixels: this.bytes('pixels') };
  }
}

export function ask<Json>(library: Library, invoke: Invoke): Answer<Json> {
  return within(library, (call) => {
    const status = invoke(library.api, call);
    if (status === 0) call.keep(call.answer);
    call.check(status);
    return new Answer<Json>(call, call.answer);
  });
}
