// The game that this worker has mounted, and what it says of itself.
import { about, type Finding, type Findings, folderOf, type Format, Game, type Progress, type Warning } from 'urtext';
import { fromBlob } from 'urtext/browser';

import { throttled } from './progress';

export interface UserFile {
  /** Within its folder. */
  name: string;
  blob: Blob;
}

/** What the user has given at once: a game folder, or some files. */
export interface Folder {
  name: string;
  files: UserFile[];
  /** An XNA game's assemblies and schemas. */
  types: Blob[];
}

export type Kind = Format['category'] | 'sound';

export interface Entry {
  name: string;
  kind: Kind;
  /** These two are absent for a model that is no single file, such as a player. */
  size?: number;
  source?: string;
}

export interface Catalogue {
  engine: string;
  dialect: string;
  entries: Entry[];
  /** The targets that are levels, each once. */
  levels: string[];
  warnings: Warning[];
}

/** A finding with the name of its file, if the game has that. */
export type Located = Finding & { target?: string | undefined };

/** What a browser plays itself. */
export const soundTypes: Record<string, string> = {
  '.wav': 'audio/wav',
  '.ogg': 'audio/ogg',
  '.opus': 'audio/ogg',
  '.mp3': 'audio/mpeg',
};

export const extensionOf = (name: string): string => /\.[^./]*$/.exec(name)?.[0].toLowerCase() ?? '';

let folders: Folder[] = [];
let game: Game | undefined;

export async function gameOf(some: Folder[]): Promise<Game> {
  const schemas = await Promise.all(some.flatMap(({ types }) => types.map((blob) => blob.arrayBuffer())));
  const sources = some.map(({ name, files }) =>
    folderOf(
      name,
      files.map((file) => fromBlob(file.name, file.blob)),
    ),
  );
  return Game.mount(sources, { schemas });
}

export async function mount(given: Folder[]): Promise<void> {
  folders = given;
  game = await gameOf(folders);
}

export function mounted(): Game {
  if (!game) throw new Error('No files are open.');
  return game;
}

export const firstFolder = (): Folder[] => folders.slice(0, 1);

export async function kindsByExtension(): Promise<Map<string, Kind>> {
  const { formats } = await about();
  return new Map([
    ...formats.flatMap(({ extensions, category }) => extensions.map((extension) => [extension, category] as const)),
    ...Object.keys(soundTypes).map((extension) => [extension, 'sound'] as const),
  ]);
}

export async function catalogue(): Promise<Catalogue> {
  const kinds = await kindsByExtension();
  const kindOf = (name: string): Kind => kinds.get(extensionOf(name)) ?? 'other';
  const files = mounted().ls();
  const names = new Set(files.map(({ name }) => name));
  const scenes = mounted().scenes();
  const entries: Entry[] = [
    ...scenes.filter((name) => !names.has(name)).map((name) => ({ name, kind: 'model' as const })),
    ...files.map((file) => ({ ...file, kind: kindOf(file.name) })),
  ];
  return {
    ...mounted().about(),
    entries,
    levels: scenes.filter((name) => names.has(name) && kindOf(name) === 'level'),
  };
}

export function check(onProgress: Progress): Omit<Findings, 'findings'> & { findings: Located[] } {
  const outcome = mounted().check('', { onProgress: throttled(onProgress) });
  const names = new Map(
    mounted()
      .ls()
      .map(({ name }) => [name.toLowerCase(), name]),
  );
  // A file is "FOLDER/NAME" or "ARCHIVE(NAME)", where either may have slashes and brackets.
  const targetIn = (file: string): string | undefined => {
    const text = file.toLowerCase();
    const ends = [...text.matchAll(/^|[/(]/g)].map(({ 0: mark, index }) =>
      text.slice(index + mark.length, mark === '(' ? -1 : undefined),
    );
    return ends.map((end) => names.get(end)).find(Boolean);
  };
  return { ...outcome, findings: outcome.findings.map((finding) => ({ ...finding, target: targetIn(finding.file) })) };
}
