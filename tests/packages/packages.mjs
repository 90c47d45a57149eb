// Each way of shipping Refract does the main job outside the checkout. `make test-packages` builds them first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { parseCase } from '../harness/case.mjs';
import { compilerPath, projectFiles, projectRoot, readProjectFile, refract } from '../harness/compiler.mjs';
import { around } from '../harness/large_shaders.mjs';
import { examplesOf } from '../harness/manual.mjs';

const version = refract(['--version']).stdout.trim().split(' ')[1];
const spriteWgsl = refract(['examples/sprite.hlsl']).stdout;
const jobs = `-j${os.availableParallelism()}`;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'refract-packages-'));
test.after(() => fs.rmSync(scratch, { recursive: true }));
fs.cpSync(path.join(projectRoot, 'examples'), path.join(scratch, 'examples'), { recursive: true });

// This compile ends in a long jump, which each platform makes in its own way.
const tooLarge = path.join(scratch, 'too_large.hlsl');
fs.writeFileSync(tooLarge, around('struct S { uint a[1000001]; };', 'S s = (S)x; x = s.a[x];'));

/** The arguments of each example on each target, and of every case. */
const compiles = [
  [tooLarge, '--target', 'msl'],
  ...projectFiles('examples', /\.hlsl$/).flatMap((file) =>
    ['wgsl', 'glsl', 'msl'].map((target) => [file, '--target', target]),
  ),
  ...projectFiles('tests/cases', /\.hlsl$/).map((file) => [
    ...[file, '-I', 'tests/include'],
    ...parseCase(file, readProjectFile(file)).flags,
  ]),
].map((args) => [...args, '--reflect', '-']);

/** @typedef {ReturnType<typeof refract>} Outcome */

/** @param {(args: string[]) => Outcome} other @param {(outcome: Outcome) => Outcome} [comparable] */
function assertSameBytes(other, comparable = (outcome) => outcome) {
  assert.ok(compiles.length > 0);
  for (const args of compiles)
    assert.deepEqual(comparable(other(args)), comparable(refract(args)), args.join(' '));
}

/** Gives standard output, and throws on failure. @param {string} command @param {string} [folder] In the scratch one. */
function shell(command, folder = '') {
  const env = {
    ...process.env,
    MAKEFLAGS: '',
    ROOT: projectRoot,
    BUILT: path.dirname(compilerPath),
    SCRATCH: scratch,
  };
  return execFileSync('bash', ['-euc', command], {
    cwd: path.join(scratch, folder),
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

test('make install', async (context) => {
  shell('make -C "$ROOT" install BUILD="$BUILT" PREFIX="$SCRATCH/prefix"');

  await context.test('gives the program, its manual page and completions', () => {
    assert.equal(shell('prefix/bin/refract examples/sprite.hlsl'), spriteWgsl);
    assert.match(shell('cat prefix/share/man/man1/refract.1'), /\\-\\-reflect/);
    const completions = 'source prefix/share/bash-completion/completions/refract';
    assert.equal(
      shell(
        `${completions}; COMP_WORDS=(refract --ta) COMP_CWORD=1; _refract prefix/bin/refract; echo $COMPREPLY`,
      ),
      '--target\n',
    );
  });

  await context.test('serves C99 through pkg-config, shared and static', () => {
    const build =
      'export PKG_CONFIG_PATH=prefix/lib/pkgconfig; cc -std=c99 -pedantic -Werror examples/embed/embed.c';
    assert.match(
      shell(`${build} $(pkg-config --cflags --libs refract); LD_LIBRARY_PATH=prefix/lib ./a.out`),
      /Orange/,
    );
    assert.match(shell(`${build} -static $(pkg-config --static --cflags --libs refract); ./a.out`), /Orange/);
  });

  await context.test('serves CMake, which follows includes', () => {
    shell(
      'cp -r examples copy; mv copy/sprite.hlsl copy/inner.hlsli; echo \'#include "inner.hlsli"\' >copy/sprite.hlsl',
    );
    shell('cmake -S copy/cmake -B cmake -DCMAKE_PREFIX_PATH="$SCRATCH/prefix"; cmake --build cmake');
    assert.match(shell('cmake/embed'), /Orange/);
    assert.equal(shell('cat cmake/shaders/sprite.wgsl'), spriteWgsl);
    shell('sed -i.old s/rotate/turn/g copy/inner.hlsli; cmake --build cmake');
    assert.match(shell('cat cmake/shaders/sprite.wgsl'), /fn turn/);
  });
});

test('the program is at most 2 MB', () => {
  shell('strip -o stripped "$BUILT/refract"');
  assert.ok(fs.statSync(path.join(scratch, 'stripped')).size <= 2_000_000);
});

test('the Windows program, under Wine', async (context) => {
  Object.assign(process.env, {
    WINEPREFIX: path.join(scratch, 'wine'),
    WINEDEBUG: '-all',
    LC_ALL: 'C.UTF-8',
  });
  // Wine's services would hold a pipe open, so they start first and stay.
  shell('mkdir wine; (wineserver -p; wineboot) &>/dev/null');
  context.after(() => shell('wineserver -k; wineserver -w'));
  /** @param {string[]} args @param {string} [cwd] */
  const windows = (args, cwd = projectRoot) =>
    refract([path.join(projectRoot, 'build-windows/refract.exe'), ...args], { program: 'wine', cwd });

  // There an include that is written in the wrong case is found as it is, and keeps that spelling.
  /** @param {Outcome} outcome */
  const foldingPaths = (outcome) => ({
    ...outcome,
    stdout: outcome.stdout.replace(/^#line .*/gm, (line) => line.toLowerCase()),
  });

  await context.test('gives the bytes of the native build', () => assertSameBytes(windows, foldingPaths));

  await context.test('reads and replaces files whose names have accents, on several threads', () => {
    shell(`cp examples/sprite.hlsl ü名.hlsli; echo '#include "ü名.hlsli"' >é.hlsl; echo old >é.0.wgsl`);
    assert.equal(windows(['é.hlsl', '--variant', 'A=0,1,2,3', '-Fo', 'é.wgsl'], scratch).stderr, '');
    assert.equal(shell('cat é.0.wgsl'), spriteWgsl);
  });
});

test('the source archive builds with a compiler alone', () => {
  shell(`tar -xzf "$BUILT/refract-${version}.tar.gz"; make -C refract-${version} ${jobs} CXXFLAGS=-O0`);
  // It uses the system's C library, where `make` uses musl.
  assertSameBytes((args) => refract(args, { program: path.join(scratch, `refract-${version}/refract`) }));
});

test('a clone is a Meson subproject, with only the backends that it asks for', () => {
  shell(
    'git clone -q "file://$ROOT" subprojects/refract; meson setup build -Dbuildtype=plain -Drefract:backends=wgsl; meson compile -C build',
    'examples/meson',
  );
  assert.match(shell('build/embed', 'examples/meson'), /Orange/);
  assert.equal(shell('cat build/sprite.wgsl', 'examples/meson'), spriteWgsl);
  const withoutBackend = () =>
    shell('build/subprojects/refract/refract ../sprite.hlsl --target msl', 'examples/meson');
  assert.throws(withoutBackend, /\[target-not-built\]/);
});

test('the npm package', async (context) => {
  const app = path.join(scratch, 'examples/vite');
  shell(
    `npm install --no-audit --no-fund -D "$ROOT/build-wasm/refract-hlsl-${version}.tgz"`,
    'examples/vite',
  );
  const installed = (/** @type {string} */ file) => pathToFileURL(path.join(app, 'node_modules', file));
  /** @type {typeof import('../../web/types/index.js')} */
  const { load, CompileError } = await import(installed('refract-hlsl/node.js').href);
  const compiler = await load();

  await context.test('has a command', () => {
    assert.equal(shell('npx refract ../sprite.hlsl', 'examples/vite'), spriteWgsl);
  });

  await context.test('has a module of at most 400 KB gzipped', () => {
    const { length } = gzipSync(fs.readFileSync(installed('refract-hlsl/refract.wasm')));
    assert.ok(length <= 400_000, `it has ${length} bytes`);
  });

  await context.test('gives the bytes of the native build', () => {
    process.chdir(projectRoot);
    assertSameBytes((args) => {
      const { status, outputs, messages: stderr } = compiler.run(args);
      return { status, stdout: outputs.map(({ text }) => text).join(''), stderr };
    });
  });

  await context.test('compiles from memory, and throws errors with their lines', () => {
    const options = {
      profile: 'ps_6_0',
      defines: { RED: 0.25 },
      readFile: () => 'float4 main() : SV_Target { return RED; }',
    };
    assert.match(compiler.compile('#include "a"', options).entryPoints.main, /0\.25/);
    assert.throws(
      () => compiler.compile('\nnothing here'),
      (error) => error instanceof CompileError && error.result.diagnostics[0].line === 2,
    );
  });

  await context.test('runs the examples of the manual', () => {
    const [compiling, configuration, imports] = examplesOf('docs/web.md').map(({ text }) => text);
    const source = JSON.stringify(readProjectFile('examples/sprite.hlsl'));
    const files = {
      'compile.mjs': `const source = ${source};
        const device = { createShaderModule: ({ code }) => process.stdout.write(code) };\n${compiling}`,
      'vite.config.js': configuration,
      'index.html': '<script type="module" src="main.js"></script>',
      'main.js': `${imports}console.log(sprite, spriteGl, bindings);`,
      'sprite.hlsl': JSON.parse(source),
    };
    fs.mkdirSync(path.join(app, 'manual'));
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(app, 'manual', name), text);
    assert.equal(shell('node compile.mjs', 'examples/vite/manual'), spriteWgsl);
    const bundle = shell('npx vite build manual >&2; cat manual/dist/assets/*.js', 'examples/vite');
    for (const text of ['@fragment', '#version 300 es', 'setFloat32']) assert.ok(bundle.includes(text), text);
  });

  await context.test('builds with Vite, which names the HLSL line of an error', () => {
    assert.match(shell('npm run build >&2; cat dist/assets/*.js', 'examples/vite'), /@fragment/);
    shell(
      `echo "import * as bindings from '../sprite.hlsl?bindings'; console.log(bindings);" >>main.js`,
      'examples/vite',
    );
    assert.match(shell('npm run build >&2; cat dist/assets/*.js', 'examples/vite'), /setFloat32/);
    fs.writeFileSync(path.join(app, 'rings.hlsl'), '\n\nfloat x = nothing;');
    assert.throws(() => shell('npm run build', 'examples/vite'), /rings\.hlsl:3:11: error/);
  });
});
