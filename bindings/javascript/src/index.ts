import { whole } from './native/call.js';
import { library } from './native/library.js';
import { ask, type Image } from './native/result.js';
import type { Bytes } from './native/text.js';
import type { About, FileBytes } from './records.js';

export * from './collision.js';
export { type Place, type Status, UrtextError, type Warning } from './errors.js';
export * from './game.js';
export { GameModule, type Played, type PlayOptions, type VmOptions } from './modules.js';
export type { Values } from './native/batch.js';
export type { Progress, Watched } from './native/call.js';
export { compile, useCompiled } from './native/library.js';
export type { Image, Numbers, Table } from './native/result.js';
export type { Bytes } from './native/text.js';
export type * from './records.js';
export { type FileInMemory, type FileInParts, folderOf, type GameFile, type Source } from './sources.js';

/** What this build has, and the bytes of memory that it has taken on this thread. */
export async function about(): Promise<About & { memory: number }> {
  const own = await library();
  const { json } = ask<About>(own, (api, call) => api._urtext_about(call.out, call.error));
  return { ...json, memory: own.api.wasmMemory.buffer.byteLength };
}

export async function encodePng({ width, height, pixels }: Image): Promise<FileBytes> {
  return ask(await library(), (api, call) =>
    api._urtext_encode_png(
      ...call.text(pixels),
      whole('width', width, 'u32'),
      whole('height', height, 'u32'),
      call.out,
      call.error,
    ),
  ).bytes();
}

/** The schema of an XNA game's types, from the content of its .exe and .dll files. */
export async function xnbSchema(assemblies: readonly Bytes[]): Promise<string> {
  return ask(await library(), (api, call) =>
    api._urtext_xnb_schema(...call.texts(assemblies), call.out, call.error),
  ).text('text');
}
