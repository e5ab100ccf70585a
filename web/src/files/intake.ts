// From what the user drops or chooses to game folders.
import type { Progress } from 'urtext';

import { counted } from '../ui/text';
import type { Folder, Kind, UserFile } from '../worker/game';
import { runAlone, Runner } from '../workers';

export interface OpenFolder extends Folder {
  isUsed: boolean;
}

/** Gives files whose names start with their dropped folder's, if they have one. */
export type Offer = (signal: AbortSignal) => Promise<UserFile[]>;

const mostFiles = 200_000;

function checkCount(files: unknown[]): void {
  if (files.length > mostFiles)
    throw new Error(`That is more than ${counted(mostFiles, 'file')}. Give the game's own folder.`);
}

export const chosenFiles =
  (files: File[]): Offer =>
  () =>
    Promise.resolve(files.map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob })));

async function walk(entry: FileSystemEntry, files: UserFile[], signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    files.push({ name: entry.fullPath.slice(1), blob });
    checkCount(files);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (some.length === 0) return;
    await Promise.all(some.map((inner) => walk(inner, files, signal)));
  }
}

/** The event's data lasts only until its handler returns. */
export function droppedFiles({ items }: DataTransfer): Offer {
  const dropped = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return async (signal) => {
    const files: UserFile[] = [];
    for (const one of dropped) {
      if (one instanceof File) files.push({ name: one.name, blob: one });
      else if (one) await walk(one, files, signal);
    }
    return files;
  };
}

/** By the first part of their names, which they lose. Those without a folder are under "". */
function byFolder(files: UserFile[]): Map<string, UserFile[]> {
  const groups = new Map<string, UserFile[]>();
  for (const { name, blob } of files) {
    const slash = name.indexOf('/');
    const folder = name.slice(0, Math.max(slash, 0));
    const group = groups.get(folder) ?? [];
    group.push({ name: name.slice(slash + 1), blob });
    groups.set(folder, group);
  }
  return groups;
}

const bytesIn = ({ files }: Folder): number => files.reduce((sum, { blob }) => sum + blob.size, 0);

/** An install is no game folder itself, but has one for its game and for each mod. Archives or levels mark those. */
function gameFolders(name: string, files: UserFile[], kindOf: (name: string) => Kind | undefined): Folder[] {
  const roots = files.flatMap((file) => {
    const kind = kindOf(file.name);
    if (kind === 'archive') return [file.name.replace(/[^/]*$/, '')];
    return (kind === 'level' && /^(|.*?\/)maps\//i.exec(file.name)?.slice(1)) || [];
  });
  if (roots.length === 0 || roots.includes('')) return [{ name, files, types: [] }];
  const marked = new Set(roots.map((root) => root.slice(0, root.indexOf('/'))));
  return [...byFolder(files)]
    .filter(([inner]) => marked.has(inner))
    .flatMap(([inner, some]) => gameFolders(`${name}/${inner}`, some, kindOf));
}

export function foldersOf(offer: Offer, signal: AbortSignal, onProgress: Progress): Promise<OpenFolder[]> {
  return runAlone(
    new Runner(),
    async (helper) => {
      const files = await offer(signal);
      checkCount(files);
      if (files.length === 0) throw new Error('There are no files in that.');
      const kinds = await helper.game.kindsByExtension();
      const kindOf = (name: string): Kind | undefined => kinds.get(name.slice(name.lastIndexOf('.')).toLowerCase());

      const groups = byFolder(files);
      const loose = groups.get('') ?? [];
      groups.delete('');
      const isZip = ({ name }: UserFile): boolean => /\.zip$/i.test(name);
      for (const zip of loose.filter(isZip)) groups.set(zip.name, await helper.products.unzipped(zip, onProgress));

      // Of an install only the game itself, which is the largest, is used at first.
      const folders = [...groups].flatMap(([name, some]) =>
        gameFolders(name, some, kindOf)
          .sort((a, b) => bytesIn(b) - bytesIn(a))
          .map((folder, index) => ({ ...folder, isUsed: index === 0 })),
      );
      const rest = loose.filter((file) => !isZip(file));
      const types = rest.filter(({ name }) => /\.(dll|exe|schema)$/i.test(name)).map(({ blob }) => blob);
      return rest.length > 0 ? [...folders, { name: 'files', files: rest, types, isUsed: true }] : folders;
    },
    signal,
  );
}
