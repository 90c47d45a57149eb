import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { compilerPath, inTemporaryFolder, readProjectFile, refract } from './harness/compiler.mjs';

/** @param {string} value */
const storing = (value) =>
  `RWStructuredBuffer<uint> Out;\n[shader("compute")] [numthreads(1, 1, 1)] void main() { Out[0] = ${value}; }\n`;
const shader = storing('1234');

/** Runs the compiler among `files`, and gives what is there afterwards.
 * @param {Record<string, string>} files @param {string | string[]} args
 */
function run(files, args) {
  return inTemporaryFolder(files, (cwd) => {
    const result = refract(typeof args === 'string' ? args.split(' ') : args, { cwd });
    const names = fs.readdirSync(cwd).filter((name) => fs.statSync(path.join(cwd, name)).isFile());
    const after = Object.fromEntries(
      names.map((name) => [name, fs.readFileSync(path.join(cwd, name), 'utf8')]),
    );
    return { ...result, files: after };
  });
}

test('flags take their values attached or apart, after a dash or a slash', () => {
  const files = { 'a.hlsl': `#include "b.hlsli"\n${storing('X + Y')}`, 'inc/b.hlsli': '#define Y 34' };
  const { stdout } = run(files, '-T cs_6_0 -E main -D X=1200 -I inc --target wgsl a.hlsl');
  assert.match(stdout, /1234/);
  assert.equal(run(files, 'a.hlsl -Tcs_6_0 -Emain -DX=1200 -Iinc --target=wgsl').stdout, stdout);
  assert.equal(run(files, '/T cs_6_0 /Emain /DX=1200 /I inc /nologo a.hlsl').stdout, stdout);
  assert.equal(
    run(files, '-DX=1200 -Iinc -spirv -Zi -fspv-target-env=vulkan1.3 -Fd x a.hlsl').stdout,
    stdout,
  );
});

test('standard input is read, and named in errors', () => {
  assert.match(refract(['-'], { input: shader }).stdout, /@compute/);
  assert.match(refract(['-'], { input: storing('nothing') }).stderr, /^<stdin>:2:\d+: error: /);
});

test('response files hold quoted words, comments and other response files', () => {
  const files = {
    'my file.hlsl': storing('X'),
    outer: '\uFEFF# a comment\r\n"my file.hlsl"\r\n@inner\r\n',
    inner: "-D 'X=1200 + 34'",
  };
  assert.match(run(files, '@outer').stdout, /1234/);
});

for (const [args, message] of Object.entries({
  'a.hlsl --tagret wgsl': /\[unknown-flag\]\n.*did you mean '--target'/,
  'a.hlsl --target wglsl': /\[bad-flag-value\]\n.*did you mean 'wgsl'/,
  'a.hlsl -T pixel': /not 'pixel'/,
  'a.hlsl -HV 2020': /2021 or 202x, not '2020'/,
  'a.hlsl --array-size Maps': /NAME=LENGTH, not 'Maps'/,
  'a.hlsl -fvk-t-shift -1 0': /AMOUNT SPACE, not '-1'/,
  'a.hlsl -Fo': /\[missing-flag-value\]/,
  'a.hlsl -T vs_6_0 -T ps_6_0': /\[unpaired-profiles\]/,
  'a.hlsl b.hlsl --dump ast': /\[several-inputs\]/,
  'a.hlsl b.hlsl -E x -E y -E z': /\[unpaired-entries\]/,
  'diff a.hlsl': /\[diff-inputs\]/,
  'a.hlsl --dump ir:nothing': /\[unknown-pass\]/,
  'a.hlsl -Fo missing/a.wgsl': /\[cannot-write\]/,
  'a.hlsl --variant X=1,2': /--variant needs -Fo.*\[flag-needs-another\]/,
  'a.hlsl --variant X=1,2 --guarded -Fo a.wgsl': /--guarded needs/,
  'a.hlsl --variant X=1,,2 -Fo a.wgsl': /NAME=WORD,..., not ''/,
  [`a.hlsl -Fo a.wgsl${' --variant=X=0,1'.repeat(21)}`]: /\[too-many-variants\]/,
  'a.hlsl -Fo ./a.hlsl': /it is an input/,
  'a.hlsl -Fo /dev/full': /No space left/,
  '-Zi': /\[no-input\]/,
  'b.hlsl': /\[cannot-read\]/,
  '@loop': /\[response-file-cycle\]/,
})) {
  test(`'${args}' is a usage error`, () => {
    const { status, stdout, stderr } = run({ 'a.hlsl': shader, loop: '@loop' }, args);
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [2, '']);
  });
}

test('a failure leaves every file as it was', () => {
  const files = { 'bad.hlsl': storing('nothing'), 'a.hlsl': shader, 'a.wgsl': 'old', 'a.json': 'old' };
  const inShader = run(files, 'bad.hlsl -Fo a.wgsl --reflect a.json -MD');
  assert.deepEqual([inShader.status, inShader.files], [1, files]);
  const inWriting = run(files, 'a.hlsl -Fo a.wgsl --reflect missing/a.json');
  assert.deepEqual([inWriting.status, inWriting.files], [2, files]);
});

test('an output that would not change is not written, and a link is written through', () => {
  inTemporaryFolder({ 'a.hlsl': shader, 'real.wgsl': '' }, (cwd) => {
    const output = path.join(cwd, 'a.wgsl');
    refract(['a.hlsl', '-Fo', output], { cwd });
    fs.utimesSync(output, 1, 1);
    refract(['a.hlsl', '-Fo', output], { cwd });
    assert.equal(fs.statSync(output).mtimeMs, 1000);

    fs.symlinkSync('real.wgsl', path.join(cwd, 'link.wgsl'));
    refract(['a.hlsl', '-Fo', 'link.wgsl'], { cwd });
    assert.match(fs.readFileSync(path.join(cwd, 'real.wgsl'), 'utf8'), /1234/);
  });
});

test('a depfile lists the input and each include once, escaped for Make', () => {
  const files = { 'a.hlsl': `#include "b c.hlsli"\n#include "b c.hlsli"\n${shader}`, 'b c.hlsli': '' };
  const needs = ': \\\n  a.hlsl \\\n  b\\ c.hlsli\n';
  assert.equal(run(files, 'a.hlsl -Fo out.wgsl -MD').files['out.d'], `out.wgsl${needs}`);
  assert.equal(run(files, 'a.hlsl -Fo out.wgsl -MF deps').files.deps, `out.wgsl${needs}`);
  assert.equal(run(files, 'a.hlsl -Fo out.wgsl -M').stdout, `out.wgsl${needs}`);
});

test('includes written for Windows are found', () => {
  const files = {
    'a.hlsl': `#include "COMMON\\Value.HLSLI"\n${storing('X')}`,
    'Common/value.hlsli': '#define X 1234',
  };
  assert.match(run(files, 'a.hlsl').stdout, /1234/);
});

test('-P prints, or writes where either of the forms that DXC knows says', () => {
  const files = { 'a.hlsl': '#define X 1234\nX\n' };
  const { stdout } = run(files, '-P a.hlsl');
  assert.match(stdout, /^1234$/m);
  assert.equal(run(files, '-P -Fi a.i a.hlsl').files['a.i'], stdout);
  assert.equal(run(files, '-P a.i a.hlsl').files['a.i'], stdout);
  assert.equal(run(files, 'a.hlsl -P a.i').files['a.i'], stdout);
});

test('-Fh writes the same bytes as a C array', () => {
  const { files } = run({ 'a.hlsl': shader }, 'a.hlsl -Fo a.wgsl -Fh a.h -Vn code');
  const [, bytes] = /^const unsigned char code\[\] = \{([^}]*),\n\};\n$/.exec(files['a.h']) ?? [];
  assert.equal(String.fromCharCode(...bytes.split(',').map(Number)), files['a.wgsl']);
});

test('each variant equals its standalone compile, and equal ones share a file', () => {
  const source = { 'a.hlsl': `#include "b.hlsli"\n${storing('A * B')}`, 'b.hlsli': '' };
  const { files } = run(source, 'a.hlsl --variant A=1,2 --variant B=1,2,0x2 -Fo a.wgsl --reflect a.json -MD');
  const { variants } = JSON.parse(files['a.variants.json']);
  assert.equal(variants.length, 6);
  for (const { defines, files: named } of variants) {
    const alone = run(source, `a.hlsl -DA=${defines.A} -DB=${defines.B} -Fo a.wgsl --reflect a.json`).files;
    assert.deepEqual([files[named['a.wgsl']], files[named['a.json']]], [alone['a.wgsl'], alone['a.json']]);
  }
  const numbered = Object.keys(files).filter((name) => /\.\d\./.test(name));
  assert.deepEqual(numbered, ['a.0.json', 'a.0.wgsl', 'a.1.wgsl', 'a.4.wgsl']);
  assert.equal(files['a.d'], 'a.variants.json: \\\n  a.hlsl \\\n  b.hlsli\n');
});

test('each arm of a guarded file is its variant', () => {
  const source = { 'a.hlsl': `#define fast 5\n#define slow 6\n${storing('A * MODE')}` };
  const alone = (/** @type {string} */ defines) =>
    run(source, `a.hlsl --target glsl ${defines}`).stdout.replace(/.*\n/, '');
  const { files } = run(source, 'a.hlsl --variant A=0,1 --variant MODE=fast,slow --guarded -Fo a.glsl');
  assert.equal(
    files['a.glsl'],
    '#version 310 es\n' +
      `#if A == 0 && defined(MODE_fast) || A == 0 && defined(MODE_slow)\n${alone('-DA=0 -DMODE=fast')}` +
      `#elif A == 1 && defined(MODE_fast)\n${alone('-DA=1 -DMODE=fast')}` +
      `#elif A == 1 && defined(MODE_slow)\n${alone('-DA=1 -DMODE=slow')}` +
      '#else\n#error the macros select no variant\n#endif\n',
  );
  const stages = { 'a.hlsl': `#if A\n${shader}#else\n[shader("pixel")] void main() {}\n#endif` };
  assert.match(
    run(stages, 'a.hlsl --variant A=0,1 --guarded -Fo a.glsl').stderr,
    /\[guarded-versions-differ\]/,
  );
});

test('several outputs are named after -Fo', () => {
  const source = { 'a.hlsl': readProjectFile('web/playground/examples/rings.hlsl') };
  const written = (/** @type {string} */ flags) => Object.keys(run(source, `a.hlsl ${flags}`).files).slice(1);
  assert.deepEqual(written('--target wgsl --target glsl -Fo b'), ['b.cover.glsl', 'b.rings.glsl', 'b.wgsl']);
  assert.deepEqual(written('-E rings --target glsl-330 --target glsl-450 -Fo b.x'), [
    'b.glsl-330.glsl',
    'b.glsl-450.glsl',
  ]);
  assert.match(run(source, 'a.hlsl -E rings -Fo b.frag').files['b.frag'], /^#version 300 es/);
});

test('the first variant that fails is named, and nothing is written', () => {
  const source = { 'a.hlsl': storing('A + B') };
  const { status, stderr, files } = run(source, 'a.hlsl --variant A=1,2,x --variant B=1,y -Fo a.wgsl');
  assert.deepEqual(stderr.match(/in the variant .*/g), ['in the variant A=1 B=y']);
  assert.deepEqual([status, files], [1, source]);
});

test('several entry points can be named', () => {
  const files = { 'a.hlsl': readProjectFile('examples/sprite.hlsl') };
  assert.equal(
    run(files, '-T vs_6_0 -E VSMain -T ps_6_0 -E PSMain a.hlsl').stdout,
    run(files, 'a.hlsl').stdout,
  );
  assert.doesNotMatch(run(files, '-E PSMain a.hlsl').stdout, /@vertex/);
});

test('warnings can be made errors, or left out', () => {
  const files = { 'a.hlsl': storing('uint2(1, 2)') };
  const { status, stderr } = run(files, 'a.hlsl');
  const [, code] = /warning: .*\[(.*)\]/.exec(stderr) ?? [];
  assert.equal(status, 0);
  assert.equal(run(files, 'a.hlsl -WX').status, 1);
  assert.equal(run(files, `a.hlsl -WX -Wno-${code}`).stderr, '');
  assert.equal(run(files, 'a.hlsl -no-warnings').stderr, '');
});

test('diagnostics come as JSON, in the form for MSBuild, or in colour', () => {
  const files = { 'a.hlsl': storing('nothing') };
  const [{ file, line, severity }] = JSON.parse(run(files, 'a.hlsl --diagnostics json').stderr);
  assert.deepEqual([file, line, severity], ['a.hlsl', 2, 'error']);
  assert.match(run(files, 'a.hlsl --diagnostics msvc').stderr, /^a\.hlsl\(2,\d+\): error /);
  assert.ok(run(files, 'a.hlsl --color always').stderr.includes('\x1b['));
  assert.ok(!run(files, 'a.hlsl').stderr.includes('\x1b['));
});

test('each phase can be dumped', () => {
  for (const phase of ['tokens', 'ast', 'checked', 'ir', 'ir:simplify', 'ir:all']) {
    assert.match(run({ 'a.hlsl': shader }, `a.hlsl --dump ${phase}`).stdout, /1234/, phase);
  }
});

test('each phase can be timed', () => {
  const { stdout } = run({ 'a.hlsl': shader }, 'a.hlsl --time-passes');
  assert.match(stdout, /^parsing +[\d.]+ us.*^checking.*^lowering.*^simplify.*^printing.*^total/ms);
});

test('the manual has every flag that --help lists', () => {
  const flags = Array.from(refract(['--help']).stdout.matchAll(/^ {2}(-[\w-]+)/gm), ([, flag]) => flag);
  const manual = readProjectFile('docs/command-line.md');
  assert.ok(flags.includes('--target'));
  assert.deepEqual(
    flags.filter((flag) => !manual.includes(`\`${flag}`)),
    [],
  );
  assert.match(
    readProjectFile('meson.build'),
    new RegExp(`version: '${refract(['--version']).stdout.slice(8, -1)}'`),
  );
});

test('--watch compiles again when an include changes', { timeout: 60_000 }, async (context) => {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'refract-'));
  fs.writeFileSync(path.join(cwd, 'a.hlsl'), `#include "b.hlsli"\n${storing('X')}`);
  fs.writeFileSync(path.join(cwd, 'b.hlsli'), '#define X 1');
  const watcher = spawn(compilerPath, ['a.hlsl', '-Fo', 'a.wgsl', '--watch'], { cwd });
  context.after(() => {
    watcher.kill();
    fs.rmSync(cwd, { recursive: true });
  });
  await once(watcher.stderr, 'data');
  fs.writeFileSync(path.join(cwd, 'b.hlsli'), '#define X 1234');
  while (!fs.readFileSync(path.join(cwd, 'a.wgsl'), 'utf8').includes('1234'))
    await once(watcher.stderr, 'data');
});
