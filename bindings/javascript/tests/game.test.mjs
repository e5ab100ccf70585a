import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';

import { about, encodePng, folderOf, Game, xnbSchema } from 'urtext';
import { fromDisk } from 'urtext/node';

import { baseoa, bytesOf, filesOf, gltfOf, inCheckout, inMemory, onDisk, own, textOf, twoPixels } from './support.mjs';

const openarena = await onDisk(baseoa);

test("the package has the library's version", async () => {
  const { version } = JSON.parse(textOf(inCheckout('bindings/javascript/package.json')));
  assert.equal((await about()).version, version);
});

test('a later source wins', async () => {
  const game = await Game.mount(['early', 'late'].map((name) => folderOf(name, filesOf({ 'a.cfg': name }))));
  assert.equal(Buffer.from(game.read('a.cfg')).toString(), 'late');
  assert.deepEqual(
    game.which('a.cfg').map(({ source, hidden }) => [source, hidden]),
    [
      ['late', false],
      ['early', true],
    ],
  );
});

test('of an archive only the directory and what is asked for are read', async () => {
  const file = fromDisk(`${baseoa}/pak1-maps.pk3`);
  let total = 0;
  const read = (offset, count) => ((total += count), file.read(offset, count));
  const game = await Game.mount([{ ...file, read }]);
  assert.equal(game.read('oa_dm1').length, game.ls('maps/oa_dm1.bsp')[0].size);
  assert.ok(total < file.size / 20, `${total} of ${file.size}`);
});

test('names that are not UTF-8 make the round trip, and a link to a folder above is passed over', async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/urtext-`);
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(Buffer.from(`${folder}/\xe4.tga`, 'latin1'), twoPixels);
  writeFileSync(`${folder}/ä.tga`, 'broken');
  mkdirSync(`${folder}/inner`);
  symlinkSync(folder, `${folder}/inner/up`);
  for (const game of [await onDisk(folder), await inMemory({ '\udce4.tga': twoPixels, 'ä.tga': 'broken' })]) {
    const names = game.ls().map(({ name }) => name);
    assert.deepEqual(names.sort(), ['ä.tga', '\udce4.tga']);
    assert.equal(game.info('\udce4.tga').width, 2);
  }
});

test('a check gives findings, which serve as a baseline', async () => {
  const game = await inMemory({ 'scripts/my.shader': 'wall\n{\n' });
  const { findings } = game.check();
  assert.deepEqual(
    findings.map(({ severity, file }) => [severity, file]),
    [['warning', 'files/scripts/my.shader']],
  );
  assert.deepEqual(game.check('', { baseline: findings }).findings, []);
});

test('a texture becomes a PNG with the same pixels', async () => {
  const { image } = (await inMemory({ 'a.tga': twoPixels })).texture('a.tga');
  assert.deepEqual([...image.pixels], [255, 0, 0, 255, 0, 255, 0, 128]);
  assert.deepEqual((await inMemory({ 'a.png': await encodePng(image) })).texture('a.png').image, image);
});

test("a map's arrays are its lumps, and its report has its checksum", () => {
  const file = Buffer.from(openarena.read('oa_dm1'));
  const [offset, size] = [file.readInt32LE(88), file.readInt32LE(92)];
  const { data, shape } = openarena.arrays('oa_dm1').tables.get('vertices.position');
  assert.deepEqual([shape, data.at(-1)], [[size / 44, 3], file.readFloatLE(offset + size - 36)]);
  assert.equal(openarena.report('oa_dm1').split('\n')[0], 'MAP checksum=1737490240 clusters=422 areas=1');
});

test('levels and players become scenes and glTF', () => {
  assert.ok(['maps/oa_dm1.bsp', 'sarge/default'].every((name) => openarena.scenes().includes(name)));
  const gltf = gltfOf(openarena.export('sarge/default').files.get('.glb'));
  assert.ok(gltf.animations.some(({ name }) => name === 'LEGS_RUN'));
  assert.equal(openarena.scene('sarge/default').fields.meshes.length, gltf.meshes.length);
});

test('a packed level has all that it needs, less what its base has', async () => {
  const names = async (options) => {
    const packed = await inMemory({ 'level.pk3': openarena.pack('oa_ctf2', options).bytes });
    return packed.ls().flatMap(({ name, source }) => (source === 'files' ? [] : [name]));
  };
  const needed = openarena.needs('oa_ctf2').flatMap(({ name, source }) => (source ? [name] : []));
  assert.deepEqual(new Set(await names()), new Set(needed));
  assert.ok((await names({ base: await onDisk(`${baseoa}/pak4-textures.pk3`) })).length < new Set(needed).size);
});

test('an XNB is unpacked and packed to the same bytes', async () => {
  const original = bytesOf(own('cases/xna/terraria_font.xnb'));
  const { files } = (await inMemory({ 'font.xnb': original })).unpackXnb('font.xnb');
  assert.deepEqual([...files.keys()], ['font.json', 'font.png']);
  assert.deepEqual(Buffer.from((await inMemory(files)).packXnb('font.json').bytes), original);
  assert.match(await xnbSchema([bytesOf(own('xna/Game.dll'))]), /List<Game.Spawn> Spawns/);
});

test('a demo gives columns, and a part of it is a demo', async () => {
  const demo = 'demos/demo088-test1.dm_71';
  const { data } = openarena.demoStates(demo).tables.get('server_time');
  const { snapshots, last_server_time } = openarena.info(demo);
  assert.deepEqual([data.length, data.at(-1)], [snapshots, last_server_time]);
  assert.equal((await inMemory({ 'a.dm_71': openarena.demoCut(demo, 20, 25) })).info('a.dm_71').duration, 5000);
});

test('use after close is an error, but what was made from it stays', async () => {
  const game = await onDisk(`${baseoa}/pak1-maps.pk3`);
  const world = game.collision('oa_dm1');
  game[Symbol.dispose]();
  game.close();
  assert.throws(() => game.ls(), /closed/);
  assert.equal(world.contents({ points: [280, 1416, -150] })[0] & 1, 1);
});
