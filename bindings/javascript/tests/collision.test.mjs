import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Contents } from 'urtext';

import { assertSameLines, baseoa, linesOf, onDisk, own, packaged, table, textOf } from './support.mjs';

const recorded = (name) => textOf(own(`quake3-maps/${name}.gz`));
const world = (await onDisk(`${baseoa}/pak1-maps.pk3`)).collision('oa_dm1');

/** The numbers of each such query in oa_dm1, and of the engine's answer. */
function rowsOf(kind) {
  const numbers = (line) => line.split(' ').map(Number);
  const answers = linesOf(recorded('oa_dm1.answers'));
  return linesOf(recorded('oa_dm1.queries')).flatMap((line, index) =>
    line.startsWith(`${kind} `) ? [{ query: numbers(line).slice(1), answer: numbers(answers[index]) }] : [],
  );
}

function assertHit(hits, index, answer) {
  const vector = (column) => column.subarray(3 * index, 3 * index + 3);
  const { allSolid, startSolid, fraction, end, normal, dist, surfaceFlags, contents } = hits;
  assert.deepEqual(
    [allSolid[index], startSolid[index], fraction[index], ...vector(end), ...vector(normal), dist[index]],
    answer.slice(0, 10).map(Math.fround),
  );
  assert.deepEqual([surfaceFlags[index], contents[index]], answer.slice(10));
}

test("all 24,000 answers are the engine's", async () => {
  let count = 0;
  for (const { name, pk3, map } of table(own('quake3-maps/index.tsv'))) {
    const collision = (await onDisk(packaged(pk3))).collision(map);
    count += assertSameLines(collision.query(recorded(`${name}.queries`)), recorded(`${name}.answers`), name);
  }
  assert.equal(count, 24_000);
});

for (const [form, convert] of Object.entries({ lists: (list) => list, typed: (list) => Float32Array.from(list) })) {
  test(`a batch of traces in ${form} gives the same`, () => {
    const rows = rowsOf('trace').filter(({ query }) => query[12] === 0);
    const column = (from, to = from + 1) => rows.flatMap(({ query }) => query.slice(from, to));
    const [starts, ends, mins, maxs] = [0, 3, 6, 9].map((first) => convert(column(first, first + 3)));
    const hits = world.trace({ starts, ends, mins, maxs, mask: column(13), capsule: column(14) });
    assert.ok(rows.length > 2000);
    rows.forEach(({ answer }, index) => assertHit(hits, index, answer));
  });
}

test('placed models and contents give the same', () => {
  for (const { query, answer } of rowsOf('xtrace')) {
    const [starts, ends, mins, maxs, origin, angles] = [0, 3, 6, 9, 15, 18].map((at) => query.slice(at, at + 3));
    const traces = { starts, ends, mins, maxs, origin, angles, mask: query[13], capsule: query[14] === 1 };
    assertHit(world.model(query[12]).trace(traces), 0, answer);
  }
  const rows = rowsOf('contents').filter(({ query }) => query[3] === 0);
  assert.deepEqual(
    [...world.contents({ points: rows.flatMap(({ query }) => query.slice(0, 3)) })],
    rows.map(({ answer }) => answer[0]),
  );
});

test('one value serves a whole batch, which may be empty', () => {
  const { query, answer } = rowsOf('trace')[1];
  const player = { starts: query.slice(0, 3), mins: [-15, -15, -24], maxs: [15, 15, 32], mask: Contents.playerMask };
  assertHit(world.trace({ ...player, ends: Array(20_000).fill(query.slice(3, 6)).flat() }), 19_999, answer);
  assert.equal(world.trace({ ...player, ends: [] }).end.length, 0);
});

test('a wrong type or length is named', () => {
  const four = new Float32Array(12);
  for (const [change, message] of [
    [{ starts: four.subarray(1) }, 'starts: found 11 numbers, expected a multiple of 3'],
    [{ ends: four.subarray(3) }, 'ends: found 3 values, expected 1 or 4'],
    [{ starts: [0, 0, '0'] }, /^starts: found 0, expected a number/],
    [{ starts: [four, four, four] }, /^starts: .* expected a number/],
    [{ mask: null }, /^mask: found null/],
    [{ starts: undefined }, /^starts/],
    [{ mask: 2 ** 32 }, /^mask: found 4294967296/],
    [{ mask: 0.5 }, /^mask: found 0.5/],
  ])
    assert.throws(() => world.trace({ starts: four, ends: four, ...change }), { status: 'invalid_argument', message });
  assert.throws(() => world.model(2 ** 32), { status: 'invalid_argument' });
  assert.throws(() => world.query('leaf 0 0 0\ntrace 1 2'), { status: 'malformed', place: { line: 2 } });
});
