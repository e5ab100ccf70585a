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
.data
null:   .word 0
.lit
hello:  .string "hello\\n"
`;
const assemble = (input) => execFileSync(inCheckout('build/urtext'), ['qvm', 'asm', '-', '-o', '-'], { input });
const qvm = assemble(source);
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

test('a module writes into a home that lasts for one game', async () => {
  const writer = assemble(`
vmMain: ENTER 24
        CONST name; ARG 8; CONST file; ARG 12; CONST 1; ARG 16; CONST -11; CALL; POP
        CONST name; ARG 8; CONST 5; ARG 12; CONST file; LOAD4; ARG 16; CONST -13; CALL; POP
        CONST file; LOAD4; ARG 8; CONST -14; CALL; POP
        CONST 0; LEAVE 24
.data
null:   .word 0
file:   .word 0
.lit
name:   .string "saved/a.txt"
`);
  const game = await Game.mount([fromDisk(baseoa), { name: 'vm/qagame.qvm', bytes: writer }]);
  assert.deepEqual(game.play('map oa_dm1\nexpect file saved/a.txt saved').failed, []);
  const other = await Game.mount([fromDisk(baseoa), { name: 'vm/qagame.qvm', bytes: qvm }]);
  assert.deepEqual(other.play('map oa_dm1\nexpect no-file saved/a.txt').failed, []);
});
