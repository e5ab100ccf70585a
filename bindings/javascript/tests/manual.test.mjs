// Runs the examples of docs/javascript.md that are for Node.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { baseoa, inCheckout, textOf } from './support.mjs';

const page = textOf(inCheckout('docs/javascript.md'));
const examples = [...page.matchAll(/```js\n(\/\/ (\S+)\n[^`]*)```\n\n```console\n\$ (.*)\n([^`]*)```/g)];
symlinkSync(baseoa, 'baseoa');

test('each example for Node is run', () => {
  assert.equal(examples.length, page.match(/^\/\/ \S+\.mjs$/gm).length);
});

for (const [, source, name, command, shown] of examples) {
  test(`${name} prints what the manual shows`, () => {
    writeFileSync(name, source);
    const pattern = shown.replace(/\.\.\.|\W/g, (part) => (part === '...' ? '.*' : `\\${part}`));
    assert.match(execSync(command, { encoding: 'utf8' }), new RegExp(`^${pattern}$`));
  });
}
