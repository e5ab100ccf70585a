// The files that the user can download, and those within a zip archive that the user has given.
import { zipSync } from 'fflate';
import { type FileBytes, Game, type Progress, type Warning } from 'urtext';
import { fromBlob } from 'urtext/browser';

import { lastPart } from '../ui/text';
import { firstFolder, gameOf, mounted, type UserFile } from './game';
import { throttled } from './progress';

export interface Product {
  name: string;
  blob: Blob;
  warnings: Pick<Warning, 'file' | 'message'>[];
}

const stemOf = (name: string): string => lastPart(name).replace(/\.[^.]*$/, '');

function productOf(name: string, bytes: FileBytes, warnings: Product['warnings'] = []): Product {
  return { name, blob: new Blob([bytes]), warnings };
}

/** Several files make a zip archive. */
function bundle(stem: string, files: [string, FileBytes][], warnings: Warning[]): Product {
  const [only, ...others] = files;
  if (only && others.length === 0) return productOf(...only, warnings);
  return productOf(`${stem}.zip`, zipSync(Object.fromEntries(files), { level: 0 }), warnings);
}

export const original = (target: string): Product => productOf(lastPart(target), mounted().read(target));

export function converted(target: string, extension: string, onProgress: Progress): Product {
  const { files, failures, warnings } = mounted().export(target, { extension, onProgress: throttled(onProgress) });
  const stem = stemOf(target.includes('.') ? target : target.replaceAll('/', '-'));
  return bundle(
    stem,
    [...files].map(([suffix, bytes]) => [stem + suffix, bytes]),
    [...failures, ...warnings],
  );
}

export async function packed(target: string, leavesOutFirst: boolean): Promise<Product> {
  const base = leavesOutFirst ? await gameOf(firstFolder()) : undefined;
  const { bytes, needs, warnings } = mounted().pack(target, { base });
  const lacking = needs
    .filter(({ source }) => source === null)
    .map((need) => ({ file: need.needed_by, message: `the game lacks ${need.name}` }));
  return productOf(stemOf(target) + (mounted().about().engine === 'idtech4' ? '.pk4' : '.pk3'), bytes, [
    ...lacking,
    ...warnings,
  ]);
}

export function unpackedXnb(target: string): Product {
  const { files, warnings } = mounted().unpackXnb(target);
  return bundle(stemOf(target), [...files], warnings);
}

export function packedXnb(target: string): Product {
  const { bytes, warnings } = mounted().packXnb(target);
  return productOf(`${stemOf(target)}.xnb`, bytes, warnings);
}

export async function unzipped({ name, blob }: UserFile, onProgress: Progress): Promise<UserFile[]> {
  const mostBytes = 2 ** 30;
  // Under this name an engine would search it.
  const archive = await Game.mount([fromBlob(`${lastPart(name)}.pk3`, blob)], { engine: 'quake3' });
  const [fault] = archive.about().warnings;
  if (fault) throw new Error(`${name}: ${fault.message}`);
  const files = archive.ls().filter(({ source }) => source !== 'files');
  if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes)
    throw new Error(`${name} holds more than 1 GiB. Unpack it, and give its folder.`);
  const tell = throttled(onProgress);
  return files.map((file, index) => {
    tell(index, files.length);
    return { name: file.name, blob: new Blob([archive.read(file.name)]) };
  });
}
