import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { Game } from 'urtext';
import { fromDisk } from 'urtext/node';

import { baseoa, inCheckout, inMemory } from './support.mjs';

const source = `
vmMain: ENTER 16; CONST hello; ARG 8; CONST -1; CALL; POP; CONST 0; LEAVE 16
divide: ENTER 8; LOCAL 16; LOAD4; LOCAL 20; LOAD4; DIVI; LEAVE 8
spin:   ENTER 8
again:  CONST 0; CONST 0; EQ again; CONST 0; LEAVE 8
.lit
hello:  .string "hello\\n"
`;
const qvm = execFileSync(inCheckout('build/urtext'), ['qvm', 'asm', '-', '-o', '-'], { input: source });
const [divide, spin] = [8, 15];

test('a procedure gives its result or its fault, and an endless one ends', async () => {
  const module = (await inMemory({ 'a.qvm': qvm })).module('a.qvm', { budget: 1e6 });
  assert.equal(module.call({ procedure: divide, arguments: [-42, 6] }).result, -7);
  assert.match(JSON.stringify(module.call({ procedure: divide, arguments: [1, 0] }).fault), /divi/);
  assert.match(JSON.stringify(module.call({ procedure: spin }).fault), /budget/);
});

test('a scenario plays', async () => {
  const game = await Game.mount([fromDisk(baseoa), { name: 'vm/qagame.qvm', bytes: qvm }]);
  let printed = '';
  const played = game.play('map oa_dm1\nframes 5\nexpect log goodbye', { onPrint: (text) => (printed += text) });
  assert.deepEqual([played.frames, played.failed.map(({ line }) => line)], [5, [3]]);
  assert.match(printed, /hello\n/);
});
