// Names in a game are bytes in no known encoding. In a string, one that is not UTF-8 is U+DC80 to U+DCFF.

export type Bytes = ArrayBufferView | ArrayBufferLike;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function viewOf(data: Bytes): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof (data as Partial<ArrayBuffer> | null)?.byteLength !== 'number')
    throw new TypeError('expected a typed array or an ArrayBuffer');
  return new Uint8Array(data);
}

export function encode(text: string): Uint8Array {
  const pieces = text.split(/([\udc80-\udcff])/u);
  if (pieces.length === 1) return encoder.encode(text);
  return Uint8Array.from(
    pieces.flatMap((piece, index) => (index % 2 ? [piece.charCodeAt(0) - 0xdc00] : [...encoder.encode(piece)])),
  );
}

export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

/** The reverse of encode(), for a name that may be passed back. */
export function decodeName(bytes: Uint8Array): string {
  const text = decode(bytes);
  if (!text.includes('\ufffd')) return text;
  let name = '';
  for (let rest = bytes; rest.length > 0;) {
    const [character = ''] = decode(rest.subarray(0, 4));
    const spelled = encoder.encode(character);
    const isWhole = spelled.every((byte, index) => byte === rest[index]);
    name += isWhole ? character : String.fromCharCode(0xdc00 + (rest[0] ?? 0));
    rest = rest.subarray(isWhole ? spelled.length : 1);
  }
  return name;
}
