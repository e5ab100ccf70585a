// turn.ts CASE FOLDER is one turn of Node's side. It writes the answers into the folder, and prints its time.
import { readFileSync, writeFileSync } from 'node:fs';

import { Game } from 'urtext';
import { Surface } from 'urtext/factorio';
import { fromDisk } from 'urtext/node';

const [name, folder = ''] = process.argv.slice(2);
type Work = () => NodeJS.ArrayBufferView[];

async function traces(): Promise<Work> {
  const { buffer } = new Uint8Array(readFileSync(`${folder}/queries`));
  const count = buffer.byteLength / (4 * 12 + 4 + 1);
  const vectors = (column: number): Float32Array => new Float32Array(buffer, 12 * count * column, 3 * count);
  const queries = {
    starts: vectors(0),
    ends: vectors(1),
    mins: vectors(2),
    maxs: vectors(3),
    mask: new Int32Array(buffer, 48 * count, count),
    capsule: new Uint8Array(buffer, 52 * count, count),
  };
  const world = (await Game.mount([fromDisk(`${folder}/map.bsp`)])).collision('map.bsp');
  return () => Object.values(world.trace(queries)) as NodeJS.ArrayBufferView[];
}

async function preview(): Promise<Work> {
  const surface = await Surface.create({ seed: 123456 });
  return () => [surface.preview([-512, -512, 512, 512]).pixels];
}

const work = await (name === 'traces' ? traces() : preview());
// As in C++, the first run warms up.
work();
const began = performance.now();
const answers = work();
console.log((performance.now() - began) / 1000);
writeFileSync(`${folder}/answers`, Buffer.concat(answers.map(({ buffer }) => new Uint8Array(buffer))));
