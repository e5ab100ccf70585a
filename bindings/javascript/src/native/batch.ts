// The columns of a batch of queries, and of its answers.
import { refuse } from '../errors.js';
import { type Call, whole } from './call.js';
import type { Structs } from './declarations.js';

/** One value for all items of a batch, or one for each. A vector is three numbers in a row, and an axis nine. */
export type Values = number | boolean | ArrayLike<number | boolean>;

type Column = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>;
interface ColumnType<T extends Column = Column> {
  new (length: number): T;
  BYTES_PER_ELEMENT: number;
}
type Span = Structs['urtext_input'];

const isList = (values: unknown): values is ArrayLike<number | boolean> =>
  typeof values === 'object' && values !== null;

export class Batch {
  readonly #call: Call;
  /** Of items, which the first input that has not just one decides. */
  count = 1;

  constructor(call: Call) {
    this.#call = call;
  }

  floats(role: string, values: Values | undefined, width = 3): Span | undefined {
    return this.#input(role, values, width, (list) =>
      list instanceof Float32Array
        ? list
        : Float32Array.from(list, (value) => (typeof value === 'number' ? value : refuse(role, value, 'a number'))),
    );
  }

  /** They may be signed or not. */
  masks(role: string, values: Values | undefined): Span | undefined {
    return this.#input(role, values, 1, (list) =>
      list instanceof Int32Array || list instanceof Uint32Array
        ? list
        : Int32Array.from(list, (mask) => whole(role, mask, Number(mask) < 0 ? 'i32' : 'u32')),
    );
  }

  flags(role: string, values: Values | undefined): Span | undefined {
    return this.#input(role, values, 1, (list) =>
      list instanceof Uint8Array ? list : Uint8Array.from(list, (flag) => Number(Boolean(flag))),
    );
  }

  /** Room for `width` numbers for each item, after all inputs are known. */
  room<T extends Column>(type: ColumnType<T>, width = 1, count = this.count): Span & { take(): T } {
    const size = count * width * type.BYTES_PER_ELEMENT;
    const data = this.#call.allocate(size, false);
    return {
      data,
      count,
      take: () => {
        const column = new type(count * width);
        new Uint8Array(column.buffer).set(this.#call.library.bytes(data, size));
        return column;
      },
    };
  }

  #input(
    role: string,
    values: Values | undefined,
    width: number,
    convert: (list: ArrayLike<number | boolean>) => ArrayBufferView,
  ): Span | undefined {
    if (values === undefined) return undefined;
    const list = isList(values) ? values : [values];
    const count = list.length / width;
    if (!Number.isInteger(count)) refuse(role, `${list.length} numbers`, `a multiple of ${width}`);
    if (this.count === 1) this.count = count;
    if (count !== 1 && count !== this.count) refuse(role, `${count} values`, `1 or ${this.count}`);
    return { data: this.#call.copy(convert(list)), count };
  }
}

/** The columns of some rooms, under the same names. */
export function taken<Rooms extends Record<string, { take(): Column }>>(
  rooms: Rooms,
): { [Name in keyof Rooms]: ReturnType<Rooms[Name]['take']> } {
  return Object.fromEntries(Object.entries(rooms).map(([name, room]) => [name, room.take()])) as ReturnType<
    typeof taken<Rooms>
  >;
}
