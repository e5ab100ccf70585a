// declare.ts OUTPUT HEADER... writes the functions, structs and constants of the C API as TypeScript, with the
// layout that they have in WebAssembly.
import { readFileSync, writeFileSync } from 'node:fs';

const [output = '', ...headers] = process.argv.slice(2);
const text = headers
  .map((header) => readFileSync(header, 'utf8'))
  .join('')
  .replace(/\/\*.*?\*\//gs, '');

/** The groups of each match. */
function matches(pattern: RegExp, within = text): string[][] {
  return [...within.matchAll(pattern)].map((match) => match.slice(1));
}

const scalars: Record<string, string> = {
  size_t: 'u32',
  uint32_t: 'u32',
  int32_t: 'i32',
  uint64_t: 'u64',
  int64_t: 'i64',
  float: 'f32',
  double: 'f64',
};
for (const [, name = ''] of matches(/typedef (int32_t) (\w+);/g)) scalars[name] = 'i32';
for (const [name = ''] of matches(/typedef \w+ \(\*(\w+)\)/g)) scalars[name] = 'u32';

const structs = new Map<string, { size: number; alignment: number }>();

/** A scalar, or the name of a struct. */
function kindOf(type: string): string {
  const kind = type.includes('*') ? 'u32' : (scalars[type] ?? type);
  if (!/^[uif]\d\d$/.test(kind) && !structs.has(kind)) throw new Error(`the type "${type}" is not known`);
  return kind;
}

const aligned = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

function valueType(kind: string): string {
  if (kind === 'urtext_text') return 'string | Uint8Array';
  if (structs.has(kind)) return `Structs['${kind}']`;
  return kind === 'u32' ? 'number | boolean' : 'number';
}

const layouts: string[] = [];
const values: string[] = [];
for (const [struct = '', body = ''] of matches(/typedef struct (\w+) \{(.*?)\}/gs)) {
  const places: string[] = [];
  const types: string[] = [];
  let [size, alignment] = [0, 1];
  const plain = body.replace(/\w+ \(\*(\w+)\)\(.*?\)/gs, 'void* $1');
  for (const [type = '', name = '', length] of matches(/\s*([^;]*?)\s+(\w+)(?:\[(\d+)\])?;/g, plain)) {
    const kind = kindOf(type);
    const bytes = Number(kind.slice(1)) / 8;
    const item = structs.get(kind) ?? { size: bytes, alignment: bytes };
    const offset = aligned(size, item.alignment);
    size = offset + item.size * Number(length ?? 1);
    alignment = Math.max(alignment, item.alignment);
    places.push(`${name}: { offset: ${offset}, kind: '${kind}' }`);
    if (length === undefined) types.push(`${name}?: ${valueType(kind)} | undefined`);
  }
  structs.set(struct, { size: aligned(size, alignment), alignment });
  layouts.push(`${struct}: { size: ${aligned(size, alignment)}, members: { ${places.join(', ')} } }`);
  values.push(`${struct}: { ${types.join('; ')} }`);
}

const functions = matches(/\nURTEXT_API ([^(]*?) (\w+)\((.*?)\);/gs).map(([result, name, list = '']) => {
  const parameters = matches(/\s*([^,]*?)\s+(\w+)(?:,|$)/g, list).map(
    ([type = '', parameter]) => `${parameter}: ${/^[ui]64$/.test(kindOf(type)) ? 'bigint' : 'number'}`,
  );
  return `_${name}(${parameters.join(', ')}): ${result === 'void' ? 'void' : 'number'}`;
});
const constants = matches(/URTEXT_(\w+) = (-?\w+)/g).map(([name, value]) => `${name}: ${value}`);

const block = (lines: string[], separator: string): string => `{\n  ${lines.join(separator + '\n  ')}\n}`;
writeFileSync(
  output,
  `// Made by tools/declare.ts.
export const constants = ${block(constants, ',')} as const;
export const layouts = ${block(layouts, ',')} as const;
export interface Structs ${block(values, ';')}
export interface Functions ${block(functions, ';')}
`,
);
