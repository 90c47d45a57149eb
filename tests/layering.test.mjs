import assert from 'node:assert/strict';
import test from 'node:test';
import { readProjectFile } from './harness/compiler.mjs';
import { layerOf, layers, librarySources } from './harness/layers.mjs';

const includes = librarySources.flatMap((file) =>
  Array.from(readProjectFile(file).matchAll(/^#include ["<](.+)[">]/gm), ([, header]) => ({ file, header })),
);

test('each folder includes only the folders beneath it', () => {
  assert.ok(includes.length > 0);
  const upward = includes.filter(({ file, header }) => {
    const [from = '', to] = [layerOf(file), layerOf(header)];
    return header.startsWith('..') || (to && to !== from && !layers[from].includes(to));
  });
  assert.deepEqual(upward, []);
});

test('the library uses nothing that allocates outside the arena or starts up slowly', () => {
  const banned = /^(string|vector|deque|list|(unordered_)?(map|set)|regex|(io|i|o|s|f)stream|filesystem)$/;
  assert.deepEqual(
    includes.filter(({ file, header }) => banned.test(header) && !file.startsWith('driver/cli/')),
    [],
  );
});
