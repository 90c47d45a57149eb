// Runs the manual's examples, among the files of examples/ and docs/examples/. Others test the rest: docs.test.mjs the
// listings, explain.test.mjs the diagnostics, and packages/packages.mjs the page on npm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import ts from 'typescript';
import { openPage } from './harness/browser.mjs';
import { inTemporaryFolder, projectFiles, readProjectFile, refract } from './harness/compiler.mjs';
import { examplesOf } from './harness/manual.mjs';

const pages = ['README.md', ...projectFiles('docs', /\.md$/)].filter(
  (page) => !['docs/diagnostics.md', 'docs/web.md'].includes(page),
);
const shaders = Object.fromEntries(
  [...projectFiles('examples', /\.hlsl$/), ...projectFiles('docs/examples', /\.hlsl$/)].map((file) => [
    path.basename(file),
    readProjectFile(file),
  ]),
);
const squeezed = (/** @type {string} */ text) => text.replace(/\s/g, '');

/** Runs each line that starts with `refract`, and gives what they print. @param {string} text @param {string} cwd */
function runCommands(text, cwd) {
  return Array.from(text.matchAll(/^(?:\$ )?refract (.*?)(?: +#.*)?$/gm), ([line, args]) => {
    const { status, stdout, stderr } = refract(args.split(/ +/), { cwd });
    assert.equal(status, 0, `${line}\n${stderr}`);
    return stdout;
  }).join('');
}

/** Each takes an example, and the folder where the page's earlier commands ran.
 * @type {Record<string, (text: string, cwd: string) => unknown>}
 */
const checks = {
  sh: runCommands,
  console: (text, cwd) => assert.equal(runCommands(text, cwd), text.replace(/^\$ .*\n/gm, '')),
  hlsl: (input) => assert.equal(refract(['-', '--dump', 'typed-ast'], { input }).stderr, ''),
  json(text, cwd) {
    const written = fs
      .readdirSync(cwd, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.json$/.test(name));
    const isThere = (/** @type {string} */ name) =>
      squeezed(fs.readFileSync(path.join(cwd, name), 'utf8')).includes(squeezed(text));
    assert.ok(written.some(isThere), `no command of the page writes ${text}`);
  },
  ts(text, cwd) {
    const bindings = fs.readFileSync(path.join(cwd, 'sprite.ts'), 'utf8');
    const file = path.join(cwd, 'example.ts');
    fs.writeFileSync(file, `${bindings}\ndeclare const matrix: number[];\n${text}`);
    const options = { strict: true, target: ts.ScriptTarget.ES2020, lib: ['lib.es2020.d.ts'], types: [] };
    const errors = ts.getPreEmitDiagnostics(ts.createProgram([file], options));
    assert.deepEqual(
      errors.map(({ messageText }) => messageText),
      [],
    );
  },
};

for (const page of pages) {
  const examples = examplesOf(page).filter(
    ({ language }) => page !== 'docs/reflection.md' || language !== 'js',
  );
  if (examples.length === 0) continue;
  test(`the examples of ${page} work`, () => {
    inTemporaryFolder({ ...shaders, 'out/.keep': '' }, (cwd) => {
      for (const { language, text } of examples) {
        assert.ok(checks[language], `nothing tests this; make it a listing of a tested file:\n${text}`);
        checks[language](text, cwd);
      }
    });
  });
}

test('the offsets in the example of layouts are the real ones', () => {
  const [{ text }] = examplesOf('docs/layouts.md');
  const input = `${text}[shader("pixel")] float main() : SV_Target { return gain; }`;
  const reflection = inTemporaryFolder({}, (cwd) =>
    refract(['-', '-Fo', 'a.wgsl', '--reflect', '-'], { cwd, input }),
  );
  const { members } = JSON.parse(reflection.stdout).entryPoints[0].bindings[0].layout;
  assert.deepEqual(
    members.map((/** @type {{ offset: number }} */ { offset }) => offset),
    Array.from(text.matchAll(/\/\/ (\d+)/g), ([, offset]) => Number(offset)),
  );
});

test('the example of reflection makes a valid WebGPU pipeline', async () => {
  const [{ text }] = examplesOf('docs/reflection.md').filter(({ language }) => language === 'js');
  const [code, reflection] = inTemporaryFolder(shaders, (cwd) => {
    runCommands('refract sprite.hlsl -Fo a.wgsl --reflect a.json', cwd);
    return ['a.wgsl', 'a.json'].map((name) => fs.readFileSync(path.join(cwd, name), 'utf8'));
  });
  const { browser, page } = await openPage();
  try {
    const error = await page.evaluate(`(async (code, reflection, format) => {
      const adapter = await navigator.gpu.requestAdapter();
      ${text}
      device.pushErrorScope('validation');
      pipeline.getBindGroupLayout(0);
      return (await device.popErrorScope())?.message ?? 'none';
    })(${JSON.stringify(code)}, ${reflection}, 'rgba8unorm')`);
    assert.equal(error, 'none');
  } finally {
    await browser.close();
  }
});
