// The built playground, used as a person would.
import assert from 'node:assert/strict';
import test from 'node:test';
import { openPage } from '../harness/browser.mjs';

const shader = `float2 Resolution;
[shader("vertex")] float4 cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}
[shader("pixel")] float4 halves(float4 position : SV_Position) : SV_Target {
  bool is_top = position.y < Resolution.y / 2;
  return is_top ? float4(1, 0, 0, 1) : float4(0, 0, 1, 1);
}`;

const { browser, page } = await openPage(
  `/build-wasm/playground/index.html#${new URLSearchParams({ source: shader })}`,
);
test.after(() => browser.close());

test('a link restores its shader, which both previews draw the same way up', async () => {
  await page.locator('#output', { hasText: 'fn halves' }).waitFor();
  for (const id of ['webgpu', 'webgl2']) {
    // A canvas can be read only in the frame that drew it, and this polls on animation frames.
    await page.waitForFunction((name) => {
      const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(256, 160).getContext('2d')
      );
      copy.drawImage(/** @type {HTMLCanvasElement} */ (document.getElementById(name)), 0, 0);
      return [40, 120].map((y) => copy.getImageData(9, y, 1, 1).data).join(' ') === '255,0,0,255 0,0,255,255';
    }, id);
  }
});

test('hovering over a line highlights its IR and its output', async () => {
  await page.locator('#source .cm-line', { hasText: 'bool is_top' }).hover();
  assert.match((await page.locator('#stage .linked').allInnerTexts()).join(), /= less /);
  assert.match(await page.locator('#output .linked').first().innerText(), /Resolution/);
});

test('stepping to a pass shows what it changed and why', async () => {
  assert.equal(await page.locator('#stage :is(.added, .removed)').count(), 0);
  await page.getByLabel('Next pass').click();
  await page.locator('#stage :is(.added, .removed)').first().waitFor();
  assert.match(await page.locator('#summary').innerText(), /\w.*\./);
});

test('every stage and target has a pane, and optimizing adds its passes', async () => {
  for (const [name, pane, hasText] of [
    ['Preprocessed', '#stage', 'float2 Resolution'],
    ['Tokens', '#stage', 'Resolution'],
    ['Syntax', '#stage', 'cover'],
    ['Types', '#stage', 'cover'],
    ['Reflection', '#stage', '"entryPoints"'],
    ['IR', '#stage', 'function @'],
    ['GLSL ES', '#output', '#version 300 es'],
    ['GLSL 3.30', '#output', '#version 330'],
    ['GLSL 4.50', '#output', '#version 450'],
    ['MSL', '#output', 'metal_stdlib'],
  ]) {
    await page.getByRole('tab', { name, exact: true }).click();
    await page.locator(`${pane}:not(.stale)`, { hasText }).waitFor();
  }
  await page.getByLabel('Optimize').check();
  await page.locator('#pass option', { hasText: 'inline_calls' }).waitFor({ state: 'attached' });
});

test('an error is marked as it is typed, and goes into the link', async () => {
  await page.locator('#source .cm-content').press('Control+End');
  await page.keyboard.type('\nstatic float x = nothing;');
  await page.locator('#source .cm-lintRange-error', { hasText: /^nothing$/ }).waitFor();
  await page.locator('#messages', { hasText: 'shader.hlsl:9:18: error' }).waitFor();
  assert.match(page.url(), /nothing/);
});

test('markup in a shader stays text', async () => {
  const markup = '<img id=planted src=x>';
  await page.locator('#source .cm-content').press('Control+End');
  await page.keyboard.insertText(`\n#error ${markup}\n`);
  await page.locator('#messages', { hasText: markup }).waitFor();
  assert.equal(await page.locator('#planted').count(), 0);
});
