import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';

import { Game, Shape } from 'urtext';
import { fromDisk } from 'urtext/node';

import { assertSameLines, bytesOf, corpus, inMemory, onDisk, table, textOf, withCorpus } from './support.mjs';

const sides = ['-1 0 0 -64', '1 0 0 -64', '0 -1 0 -64', '0 1 0 -64', '0 0 -1 -8', '0 0 1 0'];
const brush = `{ brushDef3 {\n${sides.map((side) => `( ${side} ) ( ( 1 0 0 ) ( 0 1 0 ) ) "floor" 0 0 0\n`).join('')}} }`;
const map = `Version 2 { "classname" "worldspawn" ${brush} } { "name" "lift" "model" "lift" ${brush} }`;
const slab = (await inMemory({ 'maps/slab.map': map }, { engine: 'idtech4' })).collision('slab');
const shape = await Shape.create('box', [-16, -16, 0, 16, 16, 74]);

test("all 18,000 answers are the engine's", withCorpus, async () => {
  const recorded = (name) => textOf(corpus(`idtech4-collision/${name}.gz`));
  let count = 0;
  for (const { name, game, cm } of table(corpus('idtech4-collision/index.tsv'))) {
    const file = { name: 'maps/recorded.cm', bytes: bytesOf(corpus(`idtech4/${game}/${cm}`)) };
    const world = (await Game.mount([fromDisk(corpus(`idtech4/${game}`)), file])).collision(file.name);
    count += assertSameLines(world.query(recorded(`${name}.queries`)), recorded(`${name}.answers`), name);
  }
  assert.equal(count, 18_000);
});

test("a real level is built to the engine's bytes, and finished", withCorpus, async () => {
  const game = await onDisk(corpus('idtech4/drap'), { dialect: 'dhewm3' });
  const built = createHash('sha256').update(game.buildCm('dm1')).digest('hex');
  assert.ok(textOf(corpus('idtech4-collision/built.tsv')).includes(built));
  const { tables } = game.finished('maps/dm1.proc');
  assert.deepEqual(tables.get('vertices.tangents').shape, [tables.get('vertices.position').shape[0], 2, 3]);
});

test('a shape stops at what it meets', () => {
  const { fraction, end, touch } = slab.sweep({ shape, starts: [0, 0, 8, 99, 0, 8], ends: [0, 0, -8, 99, 0, -8] });
  assert.deepEqual([...end], [0, 0, 0.25, 99, 0, -8]);
  assert.deepEqual([fraction[1], touch.kind[1], slab.info().materials[touch.material[0]]], [1, 0, 'floor']);
  assert.equal(slab.model('lift').info().name, 'lift');
  assert.equal(shape.collision().sweep({ starts: [0, 0, 80], ends: [0, 0, 0] }).end[2], 74.25);
});

test('a shape turns, overlaps and has contacts', () => {
  const tipping = { shape, starts: [0, 0, 1], pivots: [0, 0, 1], degrees: 90 };
  const { fraction } = slab.rotate({ ...tipping, directions: [1, 0, 0, 0, 0, 1] });
  assert.deepEqual([fraction[0] < 0.1, fraction[1]], [true, 1]);

  const axis = [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, -1, 0, 0, 0, -1];
  assert.deepEqual([...slab.overlap({ shape, starts: [0, 0, 9], axis })], [0, 1]);

  const resting = { shape, starts: [0, 0, 9, 0, 0, 0.25], directions: [0, 0, -1], depths: 1 };
  const { counts, touches } = slab.contacts({ ...resting, most: 6 });
  assert.deepEqual([...counts, ...touches.normal.subarray(18, 21)], [0, 4, 0, 0, 1]);
  assert.throws(() => slab.contacts({ ...resting, most: 2 ** 32 - 1 }), { status: 'limit' });
});
