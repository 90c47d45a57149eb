// A headless Chromium with WebGL2 and WebGPU, both in software, whose only server is the project's folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { projectRoot } from './compiler.mjs';

const args = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-unsafe-webgpu',
  // Without these two, presenting a WebGPU canvas ends the GPU process.
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  // Without these, showing a WebGPU canvas kills the GPU process.
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

/**
 * @param {string} [start] A page of the project, by its path. The default is blank.
 * @param {Record<string, string>} [extraFiles] Served too, by their paths.
 */
export async function openPage(start = '/blank.html', extraFiles = {}) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage();
  /** @type {Record<string, string>} */
  const files = { '/blank.html': '', ...extraFiles };
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    const file = path.join(projectRoot, pathname);
    if (pathname in files) return route.fulfill({ body: files[pathname], contentType: 'text/html' });
    return fs.existsSync(file) ? route.fulfill({ path: file }) : route.fulfill({ status: 404 });
  });
  // WebGPU needs a secure origin, which this is.
  await page.goto(`http://localhost${start}`);
  return { browser, page };
}
