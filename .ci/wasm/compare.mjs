// Runs the core as WebAssembly, with nothing imported but a clock, and compares its counts.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [module, saltus] = process.argv.slice(2);
// A clock that moves a millisecond at each look, so that nothing here depends on speed.
let now = 0;
const host = { milliseconds: () => ++now };
const wasm = (await WebAssembly.instantiate(readFileSync(module), { host })).instance.exports;

for (const [command, field, count] of [
  ['bench --depth 8', 'nodes', () => wasm.bench(8)],
  ['perft checkers 9', 'nodes', () => wasm.perft(true, 9)],
  ['perft phutball 3', 'nodes', () => wasm.perft(false, 3)],
  ['solve pegs --file examples/pegs/tower.toml --all', 'states', () => wasm.tower_states()],
]) {
  const native = JSON.parse(execFileSync(saltus, [...command.split(' '), '--json']))[field];
  assert.equal(Number(count()), native, command);
  console.log(`${command}: ${native} ${field} in both builds`);
}
const taken = wasm.timed_search(500);
assert.ok(taken >= 500 && taken <= now && now < 600, `${taken} ms of the host's ${now}`);
