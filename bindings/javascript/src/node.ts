// Files on disk, for Node.
import { closeSync, openSync, readdirSync, readSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { decodeName, encode } from './native/text.js';
import type { FileInParts, Source } from './sources.js';

const exactly = (path: string): Buffer => Buffer.from(encode(path));

function readPart(path: string, offset: number, count: number): Uint8Array {
  const bytes = new Uint8Array(count);
  const file = openSync(exactly(path), 'r');
  try {
    let filled = 0;
    for (let got = -1; got !== 0 && filled < count; filled += got)
      got = readSync(file, bytes, filled, count - filled, offset + filled);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}

function statusOf(path: string): Stats | undefined {
  try {
    return statSync(exactly(path));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
}

function folderOnDisk(root: string): Source {
  // A walk through a link to a folder above it would never end.
  const leadsBack = (name: string, { dev, ino }: Pick<Stats, 'dev' | 'ino'>): boolean => {
    if (name === '' || name === '.') return false;
    const above = statusOf(join(root, dirname(name)));
    return (above?.dev === dev && above.ino === ino && ino !== 0) || leadsBack(dirname(name), { dev, ino });
  };
  return {
    name: root,
    stat(name) {
      if (name.includes('\0') || name.split(/[/\\]/).includes('..')) return undefined;
      const status = statusOf(join(root, name));
      if (status?.isDirectory()) return leadsBack(name, status) ? undefined : 'folder';
      return status?.isFile() ? status.size : undefined;
    },
    list: (folder) => readdirSync(exactly(join(root, folder)), 'buffer').map(decodeName),
    read: (name, offset, count) => readPart(join(root, name), offset, count),
  };
}

/** A game folder or a single file, such as an archive, for Game.mount(). It is read as it is needed. */
export function fromDisk(path: string): Source | FileInParts {
  const status = statSync(exactly(path));
  if (status.isDirectory()) return folderOnDisk(path);
  return {
    name: basename(path),
    size: status.size,
    read: (offset: number, count: number) => readPart(path, offset, count),
  };
}
