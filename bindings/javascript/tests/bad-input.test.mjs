// What JavaScript and 32-bit sizes add to bad input. The parsers have their own tests, which ./dev web --full runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';

import { encodePng, folderOf, Game, UrtextError } from 'urtext';
import { Surface } from 'urtext/factorio';

import { baseoa, bytesOf, filesOf, inMemory, onDisk, own, twoPixels } from './support.mjs';

const u16 = (number) => Buffer.from(Uint16Array.of(number).buffer);
const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer);

/** A zip archive whose one file, a.cfg, claims that size. */
function archiveClaiming(size) {
  const [name, data] = [Buffer.from('a.cfg'), deflateRawSync('text')];
  const shared = [u16(20), u16(0), u16(8), u32(0), u32(0), u32(data.length), u32(size), u16(name.length), u16(0)];
  const file = Buffer.concat([u32(0x04034b50), ...shared, name, data]);
  const entry = Buffer.concat([u32(0x02014b50), u16(20), ...shared, Buffer.alloc(14), name]);
  const end = [u32(0x06054b50), u32(0), u16(1), u16(1), u32(entry.length), u32(file.length), u16(0)];
  return Buffer.concat([file, entry, ...end]);
}

/** A refusal, and no crash or lack of memory. */
function isRefusal(error) {
  assert.ok(error instanceof UrtextError && error.status !== 'fault' && error.code !== 'out_of_memory', error);
  return true;
}

test('an error has its status and its place', async () => {
  const game = await inMemory({ 'a.md5mesh': 'MD5Version 10\ncommandline ""\noops' });
  const place = { file: 'files/a.md5mesh', line: 3 };
  assert.throws(() => game.info('a.md5mesh'), { name: 'UrtextError', status: 'malformed', place, message: /oops/ });
  assert.throws(() => game.read('b'), { status: 'not_found' });
});

test('a wrong argument is refused', async () => {
  const game = await inMemory({ 'a.tga': twoPixels });
  await assert.rejects(Game.mount([baseoa]), /use fromDisk/);
  await assert.rejects(Game.mount([], { engine: 'quake9' }), /quake9/);
  await assert.rejects(Game.mount([], { pure: [2 ** 32] }), /pure/);
  await assert.rejects(Game.mount([{ name: 'a', bytes: 3 }]), TypeError);
  await assert.rejects(inMemory({ '../a': '' }), /within the folder/);
  assert.throws(() => game.read(null), TypeError);
  assert.throws(() => game.texture('a.tga', { mipLevel: -1 }), /mipLevel/);
});

for (const method of ['stat', 'list', 'read']) {
  test(`an exception from a source's ${method} reaches the caller`, async () => {
    const source = folderOf('mine', filesOf({ 'a.tga': twoPixels }));
    const game = await Game.mount([source]);
    const [working, thrown] = [source[method], new Error('unplugged')];
    source[method] = () => assert.fail(thrown);
    assert.throws(
      () => game.check(),
      (error) => error === thrown || error.cause === thrown,
    );
    source[method] = working;
    assert.equal(game.check().files, 1);
  });
}

test('sizes that would wrap in 32 bits are refused', async () => {
  await assert.rejects(encodePng({ width: 2 ** 15, height: 2 ** 15, pixels: new Uint8Array() }), isRefusal);
  const surface = await Surface.create();
  for (const side of [2 ** 15, 2 ** 16, 2 ** 16 + 1]) {
    const area = [0, 0, side, side];
    assert.throws(() => surface.field('x', area), isRefusal);
    assert.throws(() => surface.tiles(area), isRefusal);
    assert.throws(() => surface.preview(area), isRefusal);
  }
  for (const size of [2 ** 31, 2 ** 32 - 2]) {
    const game = await inMemory({ 'a.pk3': archiveClaiming(size) });
    assert.throws(() => game.read('a.cfg'), isRefusal);
  }
  const huge = await Game.mount([{ name: 'a.tga', size: 2 ** 32 + twoPixels.length, read: () => twoPixels }]);
  assert.throws(() => huge.texture('a.tga'), isRefusal);
});

test('each word of a header may be huge', async () => {
  const openarena = await onDisk(baseoa);
  const files = {
    'a.bsp': openarena.read('oa_ctf2'),
    'a.md3': bytesOf(own('cases/q3-models/triangle.md3')),
    'a.dds': bytesOf(own('cases/values/black.dds')),
    'a.xnb': bytesOf(own('cases/xna/terraria_font.xnb')),
    'a.tga': twoPixels,
  };
  for (const [name, original] of Object.entries(files)) {
    let refused = 0;
    for (let offset = 0; offset + 4 <= Math.min(original.length, 256); offset += 4) {
      for (const word of [2 ** 16, 2 ** 28 + 1, 2 ** 30, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1]) {
        const bytes = Buffer.from(original);
        bytes.writeUInt32LE(word, offset);
        const game = await Game.mount([{ name, bytes }]);
        try {
          game.info(name);
        } catch (error) {
          refused += Number(isRefusal(error));
        }
        game.close();
      }
    }
    assert.ok(refused > 0, name);
  }
});

test('text that nests too deeply is refused before the stack is full', async () => {
  const surface = await Surface.create();
  for (const [open, close] of [
    ['(', ')'],
    ['abs(', ')'],
    ['-', ''],
    ['x ^ ', ''],
  ])
    assert.throws(() => surface.eval(`${open.repeat(20_000)}x${close.repeat(20_000)}`, [0, 0]), isRefusal);
  await assert.rejects(Surface.create({ data: '['.repeat(1e6) }), isRefusal);
  const chain = Array.from({ length: 20_000 }, (_, link) => `n${link} = n${link + 1} + 1`).join('\n');
  const chained = await Surface.create({ definitions: `${chain}\nn20000 = x` });
  assert.throws(() => chained.eval('n0', [0, 0]), isRefusal);
});
