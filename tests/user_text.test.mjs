// Names and paths from the user stay text in all that the compiler writes.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { inTemporaryFolder, refract } from './harness/compiler.mjs';
import { around } from './harness/large_shaders.mjs';

const shader = around('', '');
// biome-ignore lint/suspicious/noTemplateCurlyInString: it must not be read as one
const hostile = 'a"b\'c`${x}`$(x) *\\ #é\u2028<script>??=\n\x01d';

test('a path is text in JSON diagnostics', () => {
  const { stderr } = inTemporaryFolder({ [hostile]: around('', 'x = nothing;') }, (cwd) =>
    refract([hostile, '--diagnostics', 'json'], { cwd }),
  );
  assert.equal([JSON.parse(stderr)].flat()[0].file, hostile);
});

test('bytes that are not UTF-8 leave JSON valid', () => {
  const input = Buffer.from('#error \xff"\\\xc3\n', 'latin1');
  const { stderr } = refract(['-', '--diagnostics', 'json'], { input });
  assert.match([JSON.parse(stderr)].flat()[0].message, /\ufffd"\\\ufffd/);
});

test('a path is text in a manifest of variants', () => {
  inTemporaryFolder({ 'a.hlsl': shader }, (cwd) => {
    assert.equal(refract(['a.hlsl', '--variant', 'X=1,2', '-Fo', `${hostile}.wgsl`], { cwd }).status, 0);
    const manifest = JSON.parse(fs.readFileSync(path.join(cwd, `${hostile}.variants.json`), 'utf8'));
    assert.ok(fs.existsSync(path.join(cwd, manifest.variants[0].files[`${hostile}.wgsl`])));
  });
});

test('Make reads each path of a depfile as that file', () => {
  const names = ['a b', 'a\tb', 'a#b', '$(error x).hlsl', '$b', 'a:b', 'a|b', 'a\\ b', 'a%b', "a'b", 'é'];
  for (const name of names) {
    inTemporaryFolder({ [name]: shader, Makefile: 'include deps\nout:\n\t@true\n' }, (cwd) => {
      assert.equal(refract([name, '-Fo', 'out', '-MF', 'deps'], { cwd }).status, 0);
      const isStale = () => spawnSync('make', ['--question', 'out'], { cwd }).status;
      assert.equal(isStale(), 0, name);
      fs.utimesSync(path.join(cwd, 'out'), 1, 1);
      assert.equal(isStale(), 1, name);
    });
  }
});

test('a path that Make would run is refused', () => {
  for (const name of ['a;b', 'a!=b', 'a\nb', 'a\\']) {
    inTemporaryFolder({ [name]: shader }, (cwd) => {
      const { status, stderr } = refract([name, '-Fo', 'out', '-MD'], { cwd });
      assert.match(stderr, /\[no-make-spelling\]/);
      assert.deepEqual([status, fs.readdirSync(cwd)], [2, [name]]);
    });
  }
});

const reserved = `
  struct Object { float __proto__; float constructor; float NULL; float _Bool; float offsetof; };
  ConstantBuffer<Object> __proto__;
  RWStructuredBuffer<Object> prototype;
  #line 1 "*/ \`\${x}\` \\" </script>"
  [shader("compute")] [numthreads(1, 1, 1)] void constructor() { prototype[0] = __proto__; }`;

/** @param {string} output @param {string[]} flags */
const generate = (output, flags) =>
  inTemporaryFolder({ [hostile]: reserved }, (cwd) => {
    const { status, stderr } = refract([hostile, '--target=wgsl', '--target=msl', '-Zi', ...flags, output], {
      cwd,
    });
    assert.equal(status, 0, stderr);
    return fs.readFileSync(path.join(cwd, output), 'utf8');
  });

test('headers compile whatever the files and the names are', () => {
  for (const flags of [['--emit-bindings'], ['-Vn', hostile, '-Fh'], ['-Vn', '3d', '-Fh']]) {
    const input = generate(`${hostile}.h`, flags);
    execFileSync('cc', ['-std=c99', '-pedantic', '-Werror', '-fsyntax-only', '-xc', '-'], { input });
  }
});

test('a generated module keeps such names as its own keys', async () => {
  const script = generate(`${hostile}.js`, ['--emit-bindings']);
  const { slots, buffers, code } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  assert.deepEqual(Object.keys(slots), ['__proto__', 'prototype']);
  assert.deepEqual(Object.keys(buffers), ['__proto__', 'prototype']);
  assert.match(code.msl, /`\${x}`/);
});
