import assert from 'node:assert/strict';
import { test } from 'node:test';

import { decodeExchange, encodeExchange, Surface } from 'urtext/factorio';

import { corpus, onDisk, table, textOf, withCorpus } from './support.mjs';

const nauvis = await Surface.create({ seed: 123456 });

test("every field is the game's", withCorpus, async () => {
  const rows = table(corpus('factorio/fields/index.tsv'));
  assert.equal(rows.length, 118);
  for (const { name, planet, seed, expression } of rows) {
    const surface = await Surface.create({ planet, settings: { surface_seed: seed } });
    const points = table(corpus(`factorio/fields/${name}.tsv`));
    const positions = points.flatMap(({ x, y }) => [Number(x), Number(y)]);
    assert.deepEqual(
      [...surface.eval(expression, positions)],
      points.map(({ value }) => Math.fround(value)),
      name,
    );
    surface.close();
  }
});

test("a field over an area is computed on the game's grid", withCorpus, () => {
  const values = table(corpus('factorio/grid-kernel.tsv')).map(({ value }) => Math.fround(value));
  const field = nauvis.field('basis_noise(x, y, 123456, 77, 0.0731, 1.375)', [-29, -32, 40, -30]);
  assert.deepEqual([field.length, ...field.subarray(0, 29)], [2 * 69, ...values.slice(3)]);
});

test("a preview and the cliffs are the game's", withCorpus, async () => {
  const { image } = (await onDisk(corpus('factorio/preview'))).texture('nauvis-123456.png');
  const switchedOff = 'trees rocks nauvis_cliff iron-ore copper-ore coal stone crude-oil uranium-ore'.split(' ');
  const settings = Object.fromEntries(switchedOff.map((control) => [`control:${control}:size`, 0]));
  const bare = await Surface.create({ seed: 123456, settings });
  assert.equal(Buffer.compare(bare.preview([-512, -512, 512, 512], { layers: ['all'] }).pixels, image.pixels), 0);
  assert.deepEqual(
    nauvis.cliffs([512, 512, 1024, 1024], { isolated: true }),
    table(corpus('factorio/cliffs/nauvis-entities-00.tsv')).map((row) => ({
      x: Number(row.x),
      y: Number(row.y),
      orientation: row.orientation,
    })),
  );
});

test("the start of a map is the game's", withCorpus, async () => {
  const surface = await Surface.create({ seed: 123, settings: { version: '2.0' } });
  const area = [-32, -32, 32, 32];
  assert.deepEqual(
    surface.entities(area).map(({ x, y, name, amount }) => [Math.floor(x), Math.floor(y), name, amount]),
    table(corpus('factorio/world/entities/nauvis-2.0-start.tsv')).map(({ x, y, name, amount }) => [
      Number(x),
      Number(y),
      name,
      Number(amount) || 0,
    ]),
  );
  const { names, indices } = surface.tiles(area);
  for (const { x, y, tile } of table(corpus('factorio/world/tiles/nauvis-2.0-start.tsv.gz')))
    assert.equal(names[indices[(Number(y) + 32) * 64 + Number(x) + 32]], tile);
});

test('a string is read, edited and written', withCorpus, async () => {
  const exchange = textOf(corpus('factorio/exchange/preset-lakes.txt')).trim();
  const fields = await decodeExchange(exchange);
  assert.equal(await encodeExchange(fields), exchange);
  fields.map_gen_settings.seed = 7;
  assert.equal((await Surface.create({ exchange, seed: 7 })).exchange(), await encodeExchange(fields));
});

test('a slider goes into the string and comes back', async () => {
  const key = 'control:iron-ore:size';
  const exchange = (await Surface.create({ seed: 2 ** 32 - 1, settings: { [key]: 3 } })).exchange();
  const { seed, sliders } = (await Surface.create({ exchange })).choices();
  assert.deepEqual([seed, sliders.find((slider) => slider.key === key).value], [2 ** 32 - 1, 3]);

  const ribbon = await Surface.create({ seed: 7, preset: 'ribbon-world' });
  const mapGenSettings = ribbon.mapGenSettings();
  assert.deepEqual((await Surface.create({ mapGenSettings })).settings(), ribbon.settings());
});

test('a search gives hits as they come, and can be stopped', () => {
  const found = [];
  const last = 2 ** 32 - 1;
  const search = { first: last - 9, last, stride: 3, conditions: ['mean(x) < 1 within 2'], limit: 2 };
  const hits = nauvis.search({ ...search, onHit: (hit) => found.push(hit) });
  assert.deepEqual([hits.map(({ seed }) => seed), found], [[last - 9, last - 6], hits]);

  const enough = new Error('enough');
  const stop = () => assert.fail(enough);
  for (const listener of [{ onHit: stop }, { onProgress: stop }])
    assert.throws(() => nauvis.search({ first: 0, last, conditions: search.conditions, ...listener }), enough);
});

test('a mistake is named', async () => {
  await assert.rejects(Surface.create({ exchange: '>>>AAAA<<<' }), { status: 'malformed' });
  for (const option of ['exchange', 'mapGenSettings', 'data'])
    await assert.rejects(Surface.create({ [option]: '' }), { status: 'malformed' }, option);
  await assert.rejects(Surface.create({ planet: 'mars' }), /mars/);
  await assert.rejects(Surface.create({ seed: 2 ** 32 }), /seed/);
  assert.throws(() => nauvis.preview([0, 0, 8, 8], { layers: ['clouds'] }), /layers: found clouds/);
  assert.throws(() => nauvis.tiles([0, 0, 8.5, 8]), /area: found 8.5/);
});
