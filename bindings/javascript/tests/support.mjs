// The tests are copied out of the checkout, and import the installed package.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

import { Game } from 'urtext';
import { fromDisk } from 'urtext/node';

const { URTEXT_CHECKOUT, URTEXT_CORPUS, URTEXT_PACKAGES, URTEXT_REQUIRE_CORPUS } = process.env;

export const inCheckout = (path) => join(URTEXT_CHECKOUT, path);
export const own = (path) => inCheckout(`tests/data/${path}`);
export const packaged = (path) => join(URTEXT_PACKAGES, path);
export const corpus = (path) => join(URTEXT_CORPUS || inCheckout('../shared/data'), path);
export const baseoa = packaged('usr/share/games/openarena/baseoa');

/** The options of a test that needs the corpus. */
export const withCorpus = { skip: !URTEXT_REQUIRE_CORPUS && !existsSync(corpus('')) };

export const bytesOf = (path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
export const textOf = (path) => bytesOf(path).toString();
export const linesOf = (text) => text.split('\n').filter((line) => line && !line.startsWith('#'));

export function table(path) {
  const [head, ...rows] = linesOf(textOf(path)).map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(head.map((name, column) => [name, row[column]])));
}

/** Gives the count of lines. */
export function assertSameLines(found, expected, name) {
  const [foundLines, expectedLines] = [linesOf(found), linesOf(expected)];
  assert.equal(foundLines.length, expectedLines.length, name);
  foundLines.forEach((line, index) => assert.equal(line, expectedLines[index], `${name}, answer ${index + 1}`));
  return foundLines.length;
}

export const onDisk = (path, options) => Game.mount([fromDisk(path)], options);

export const filesOf = (files) =>
  [...(files instanceof Map ? files : Object.entries(files))].map(([name, content]) => ({
    name,
    bytes: Buffer.from(content),
  }));

export const inMemory = (files, options) => Game.mount(filesOf(files), options);

/** A TGA file: red and then half-clear green, in one row. */
export const twoPixels = Buffer.from('000002000000000000000000020001002008' + '0000ffff00ff0080', 'hex');

/** The JSON of a .glb file. */
export const gltfOf = (glb) => JSON.parse(Buffer.from(glb.subarray(20, 20 + Buffer.from(glb).readUInt32LE(12))));
