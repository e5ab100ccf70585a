// Where a game's files come from. The library asks for just the parts of an archive that it needs.
import { refuse } from './errors.js';
import { type Call, guarded, within } from './native/call.js';
import { constants } from './native/declarations.js';
import type { Library } from './native/library.js';
import { type Bytes, decodeName, viewOf } from './native/text.js';

/** It is not copied, and must not change while it is mounted. */
export interface FileInMemory {
  /** Whole, such as "maps/dm1.bsp" or "pak0.pk3". */
  name: string;
  bytes: Bytes;
}

export interface FileInParts {
  name: string;
  size: number;
  read(offset: number, count: number): Bytes;
}

export type GameFile = FileInMemory | FileInParts;

/** A game folder. Names have "/" between folders, and "" is the top one. */
export interface Source {
  /** For messages. It should end in the folder's name, such as "baseq3". */
  name: string;
  /** A file's size, or undefined for what does not exist. */
  stat(name: string): number | 'folder' | undefined;
  /** The last part of the name of each file and folder that lies directly in it. */
  list(folder: string): Iterable<string>;
  read(name: string, offset: number, count: number): Bytes;
}

function inParts(file: GameFile): FileInParts {
  if ('read' in file) return file;
  const bytes = viewOf(file.bytes);
  return { name: file.name, size: bytes.length, read: (offset, count) => bytes.subarray(offset, offset + count) };
}

/** A game folder with those files, which may be archives. */
export function folderOf(name: string, files: Iterable<GameFile>): Source {
  const byName = new Map<string, FileInParts>();
  const folders = new Map([['', new Set<string>()]]);
  for (const file of files) {
    const parts = file.name.split('/');
    if (byName.has(file.name) || parts.some((part) => ['', '.', '..'].includes(part)))
      refuse("a file's name", `"${file.name}"`, 'one of its own, within the folder');
    byName.set(file.name, inParts(file));
    let folder = '';
    for (const part of parts) {
      folders.set(folder, (folders.get(folder) ?? new Set()).add(part));
      folder = folder ? `${folder}/${part}` : part;
    }
  }
  return {
    name,
    stat: (wanted) => byName.get(wanted)?.size ?? (folders.has(wanted) ? 'folder' : undefined),
    list: (folder) => folders.get(folder) ?? [],
    read: (wanted, offset, count) => byName.get(wanted)?.read(offset, count) ?? new Uint8Array(),
  };
}

/** By the number that the library knows them by. */
const mounted = new Map<number, Source>();
let lastNumber = 0;

function serve(
  library: Library,
  user: number,
  name: number,
  size: number,
  work: (source: Source, name: string) => number,
): number {
  return guarded(constants.IO, () => {
    const source = mounted.get(user);
    return source ? work(source, decodeName(library.bytes(name, size))) : constants.IO;
  });
}

function add(library: Library, reply: number, piece: string | Bytes): number {
  return within(library, (call) => library.api._urtext_reply_add(reply, ...call.text(piece)));
}

function stat(library: Library, user: number, name: number, size: number, fileSize: number, isFolder: number): number {
  return serve(library, user, name, size, (source, wanted) => {
    const found = source.stat(wanted);
    if (found === undefined) return constants.NOT_FOUND;
    if (found === 'folder') library.words.setUint32(isFolder >>> 0, 1, true);
    else library.words.setBigUint64(fileSize >>> 0, BigInt(found), true);
    return constants.OK;
  });
}

function list(library: Library, user: number, name: number, size: number, reply: number): number {
  return serve(library, user, name, size, (source, folder) => {
    for (const part of source.list(folder)) add(library, reply, part);
    return constants.OK;
  });
}

/** The library could hold more, but not while it also works on it. */
const largestRead = 2 ** 30;

function addPart(library: Library, reply: number, source: Source, name: string, offset: number, count: number): number {
  if (count > largestRead) throw new RangeError(`it has ${count} bytes, and at most ${largestRead} are read at once`);
  return add(library, reply, source.read(name, offset, count));
}

function read(library: Library, user: number, name: number, size: number, reply: number): number {
  return serve(library, user, name, size, (source, wanted) => {
    const count = source.stat(wanted);
    return typeof count === 'number' ? addPart(library, reply, source, wanted, 0, count) : constants.NOT_FOUND;
  });
}

function readPart(
  library: Library,
  user: number,
  name: number,
  size: number,
  offset: bigint,
  count: number,
  reply: number,
): number {
  return serve(library, user, name, size, (source, wanted) =>
    addPart(library, reply, source, wanted, Number(offset), count >>> 0),
  );
}

function forget(_library: Library, user: number): void {
  mounted.delete(user);
}

/** @internal The handle, which lasts for the call. */
export function sourceHandle(call: Call, source: Source): number {
  const { library } = call;
  const name = call.text(source.name);
  const callbacks = call.struct('urtext_callbacks', {
    stat: library.pointerTo(stat, 'iiiiii'),
    list: library.pointerTo(list, 'iiiii'),
    read: library.pointerTo(read, 'iiiii'),
    read_part: library.pointerTo(readPart, 'iiiijii'),
  });
  const owner = call.struct('urtext_owner', { user: ++lastNumber, release: library.pointerTo(forget, 'vi') });
  mounted.set(lastNumber, source);
  call.check(library.api._urtext_source_from_callbacks(...name, callbacks, owner, call.out, call.error));
  return call.keep(call.answer);
}
