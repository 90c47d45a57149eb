// examples/scene draws the same picture on WebGPU and on WebGL2. Set SCENE_PICTURE to a path to keep a screenshot.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { openPage } from './harness/browser.mjs';
import { inTemporaryFolder, refract } from './harness/compiler.mjs';

// The two APIs fill opposite edges of a triangle, so a few pixels on edges may differ freely.
const channelTolerance = 2;
const shareOfPixelsOutsideIt = 0.002;

function compileScene() {
  return inTemporaryFolder({}, (folder) => {
    const outputs = ['-Fo', path.join(folder, 'scene'), '--reflect', path.join(folder, 'scene.json')];
    const { status, stderr } = refract([
      'examples/scene/scene.hlsl',
      '--target',
      'wgsl',
      '--target',
      'glsl-es300',
      ...outputs,
    ]);
    assert.equal(status, 0, stderr);
    const read = (/** @type {string} */ name) => fs.readFileSync(path.join(folder, name), 'utf8');
    return Object.fromEntries(
      fs.readdirSync(folder).map((name) => [`/examples/scene/out/${name}`, read(name)]),
    );
  });
}

/** Runs in the page, which can decode a PNG. @param {Uint8Array<ArrayBuffer>} png */
async function decodePng(png) {
  const image = await createImageBitmap(new Blob([png]));
  const { width, height } = image;
  const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext('2d')
  );
  copy.drawImage(image, 0, 0);
  return new Uint8Array(copy.getImageData(0, 0, width, height).data);
}

test('the example scene is the same on WebGPU and WebGL2', async (context) => {
  const { browser, page } = await openPage('/examples/scene/index.html', compileScene());
  context.after(() => browser.close());
  await page.waitForFunction(
    () => [...document.querySelectorAll('figcaption')].every(({ textContent }) => textContent !== 'Drawing…'),
    null,
    { timeout: 120_000 },
  );
  assert.deepEqual(await page.locator('figcaption').allTextContents(), ['WebGPU', 'WebGL2']);
  if (process.env.SCENE_PICTURE) await page.screenshot({ path: process.env.SCENE_PICTURE });

  const shown = async (/** @type {string} */ id) =>
    page.evaluate(decodePng, new Uint8Array(await page.locator(id).screenshot()));
  const webGpu = await shown('#webgpu');
  const webGl2 = await shown('#webgl2');
  const pixels = webGpu.length / 4;
  const colors = new Set(new Uint32Array(webGpu.buffer));
  assert.ok(colors.size > 500, `the picture has only ${colors.size} colours`);
  let differing = 0;
  for (let i = 0; i < webGpu.length; i += 4) {
    if ([0, 1, 2, 3].some((c) => Math.abs(webGpu[i + c] - webGl2[i + c]) > channelTolerance)) ++differing;
  }
  context.diagnostic(`${differing} of ${pixels} pixels differ by more than ${channelTolerance} in 255`);
  assert.ok(differing <= pixels * shareOfPixelsOutsideIt, `${differing} of ${pixels} pixels differ`);
});
