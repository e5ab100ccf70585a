// What a game says of its files. The fields are those of the command's --json.
import type { Place, Warning } from './errors.js';
import type { Image, Table } from './native/result.js';

export type Json = null | boolean | number | string | Json[] | Fields;
export interface Fields {
  [name: string]: Json;
}

export type FileBytes = Uint8Array<ArrayBuffer>;

export interface Format {
  name: string;
  /** Each with its dot. */
  extensions: string[];
  category: 'level' | 'model' | 'image' | 'media' | 'recording' | 'definitions' | 'archive' | 'other';
}

export interface About {
  version: string;
  engines: string[];
  dialects: string[];
  formats: Format[];
}

export interface FoundFile {
  name: string;
  size: number;
  /** The folder or archive that supplies it. */
  source: string;
}

/** One copy of a file or of a definition. */
export interface Origin extends FoundFile {
  /** Either "file", or the type of a definition, such as "material". */
  kind: string;
  hidden: boolean;
  line?: number;
  /** Why it is hidden. */
  reason?: string;
}

/** Something that a level needs. */
export interface Need {
  kind: string;
  name: string;
  needed_by: string;
  /** Null if the game lacks it. */
  source: string | null;
  /** False if it may need other files, which are not known. */
  followed: boolean;
}

/** Something that is broken, missing or hidden. */
export interface Finding extends Place {
  severity: 'error' | 'warning' | 'note';
  kind: string;
  /** It never changes, unlike the message. */
  code: string;
  name: string;
  file: string;
  message: string;
  advice: string;
  hidden_in?: string;
  hidden_by?: string;
}

export interface Findings {
  /** The gravest first. */
  findings: Finding[];
  /** How many were read. */
  files: number;
  levels: number;
  dialect: string;
}

export interface Warned {
  warnings: Warning[];
}

export interface Pack extends Warned {
  /** A zip archive. */
  bytes: FileBytes;
  /** Those that are in it, and those that the game lacks. */
  needs: Need[];
}

export interface Export extends Warned {
  /** By what follows the target's stem: ".glb", or ".2.png" for one of many. */
  files: Map<string, FileBytes>;
  /** The parts that could not be converted, where others could. */
  failures: Warning[];
}

/** Named arrays, as docs/c-api.md lists them, and what is no array of numbers. */
export interface Tables extends Warned {
  fields: Fields;
  tables: Map<string, Table>;
}

export interface Texture extends Warned {
  kind: 'flat' | 'cube' | 'volume';
  /** Their format, as XNA spells it: "Color", "Dxt1" and so on. */
  texels: string;
  width: number;
  height: number;
  depth: number;
  faces: number;
  levels: number;
  alpha: string;
  /** The mip level that was asked for, with a cube's faces or a volume's slices one below the other. */
  image: Image;
}
