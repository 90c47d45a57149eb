import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { Ajv2020 } from 'ajv/dist/2020.js';
import ts from 'typescript';
import { openPage } from './harness/browser.mjs';
import { inTemporaryFolder, projectRoot, readProjectFile, refract } from './harness/compiler.mjs';
import { bytesOf, expectedPixels } from './host/draw.mjs';

const awkward = readProjectFile('tests/host/awkward.hlsl');

/** The text of each generated file. @param {string} source @param {string[]} names @param {string[]} [flags] */
function generate(source, names, flags = []) {
  return inTemporaryFolder({ 'a.hlsl': source }, (cwd) => {
    const outputs = names.flatMap((name) => ['--emit-bindings', name]);
    const { status, stderr } = refract(['a.hlsl', ...flags, ...outputs], { cwd });
    assert.equal(status, 0, stderr);
    return names.map((name) => fs.readFileSync(path.join(cwd, name), 'utf8'));
  });
}

/** @param {string} script */
const urlOf = (script) => `data:text/javascript,${encodeURIComponent(script)}`;

/** Gives the JavaScript of a module that has no type error. @param {string} source */
function typeCheck(source) {
  return inTemporaryFolder({ 'a.ts': source }, (folder) => {
    const options = { strict: true, target: ts.ScriptTarget.ES2020, lib: ['lib.es2020.d.ts'], types: [] };
    const program = ts.createProgram([path.join(folder, 'a.ts')], options);
    assert.deepEqual(
      ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText),
      [],
    );
    program.emit();
    return fs.readFileSync(path.join(folder, 'a.js'), 'utf8');
  });
}

test('generated TypeScript alone draws the right pixels on WebGPU and WebGL2, minified or not', async () => {
  const { browser, page } = await openPage();
  try {
    for (const flags of [[], ['--minify']]) {
      const targets = ['--target', 'wgsl', '--target', 'glsl', '--gl-surface', 'canvas'];
      const [module] = generate(awkward, ['awkward.ts'], [...targets, ...flags]);
      const pixels = await page.evaluate(
        async ([hostUrl, shaderUrl]) => {
          const [host, shader] = [await import(hostUrl), await import(shaderUrl)];
          return [await host.drawOnWebGpu(shader), host.drawOnWebGl(shader)];
        },
        ['/tests/host/draw.mjs', urlOf(typeCheck(module))],
      );
      assert.deepEqual(pixels, [expectedPixels, expectedPixels]);
    }
  } finally {
    await browser.close();
  }
});

test('the header compiles as C99 and C++, and its structs have the bytes that the writers give', async () => {
  const [header, script] = generate(
    awkward,
    ['awkward.h', 'awkward.js'],
    ['--target', 'wgsl', '--target', 'glsl'],
  );
  const shader = await import(urlOf(script));
  const bytes = ['Frame', 'Lights'].map((name) => Buffer.from(bytesOf(shader, name)).toString('hex'));
  inTemporaryFolder({ 'awkward.h': header }, (cwd) => {
    for (const command of ['cc -std=c99', 'c++ -std=c++11 -xc++']) {
      const [compiler, ...flags] = `${command} -Wall -Wextra -pedantic -Werror -I. -o fill`.split(' ');
      execFileSync(compiler, [...flags, path.join(projectRoot, 'tests/host/fill.c')], { cwd });
      const printed = execFileSync(path.join(cwd, 'fill'), { encoding: 'utf8' });
      assert.equal(printed, `${bytes.join('\n')}\n${shader.slots.Lights.wgsl.binding} 1\n`);
    }
  });
});

test('writers encode halves and 64-bit numbers, and names that a host reserves are changed', async () => {
  const source = `
    struct DataView { half restrict[6]; int64_t big; double precise_; };
    RWStructuredBuffer<DataView> Data;
    [shader("compute")] [numthreads(1, 1, 1)] void main() { Data[0] = Data[1]; }`;
  const [module, header] = generate(source, ['a.ts', '3d-a.h'], ['-enable-16bit-types']);
  inTemporaryFolder({ 'a.h': header }, (cwd) =>
    execFileSync('cc', ['-std=c99', '-fsyntax-only', 'a.h'], { cwd }),
  );

  const { stride, write } = (await import(urlOf(typeCheck(module)))).buffers.Data;
  const view = new DataView(new ArrayBuffer(stride));
  write(view, 0, { restrict: [1, -0, 65504, 65520, 2 ** -24, 2049], big: -2n, precise_: 0.1 });
  assert.deepEqual([...new Uint16Array(view.buffer, 0, 6)], [0x3c00, 0x8000, 0x7bff, 0x7c00, 1, 0x6800]);
  assert.equal(view.getBigInt64(16, true), -2n);
  assert.equal(view.getFloat64(24, true), 0.1);
});

test('reflection follows its schema', () => {
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(
    JSON.parse(readProjectFile('docs/reflection.schema.json')),
  );
  for (const args of [
    'tests/host/awkward.hlsl --target wgsl --target glsl',
    'tests/cases/resources/layered_array.hlsl --layered-array Maps -I tests/include',
    'tests/cases/resources/texture_and_sampler_arrays.hlsl -I tests/include',
    'tests/cases/bindings/added_bindings.hlsl -T cs_6_0',
    'tests/cases/host/symbols.hlsl -I tests/include',
    'tests/cases/host/library.hlsl -T lib_6_3',
  ]) {
    const reflection = inTemporaryFolder({}, (folder) => {
      const { stdout } = refract([...args.split(' '), '-Fo', path.join(folder, 'out'), '--reflect', '-']);
      return JSON.parse(stdout);
    });
    assert.ok(validate(reflection), `${args}: ${JSON.stringify(validate.errors)}`);
  }
  assert.ok(!validate({ version: 1, entryPoints: [{ name: 'main' }] }));
});
