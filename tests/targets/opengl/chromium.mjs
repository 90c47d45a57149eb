// Runs GLSL ES 3.00 on Chromium's WebGL2, which draws with SwiftShader.
/** @import { Implementation, Job, Json, Outcome } from '../../harness/types.js' */
import { openPage } from '../../harness/browser.mjs';

/** Runs in the page. @param {Job} job @returns {Promise<Outcome>} */
async function runInPage(job) {
  const path = '/tests/targets/opengl/scene.mjs';
  const { runJob } = await import(path);
  /** @type {Json} */
  const page = globalThis;
  if (!page.gl) {
    page.gl = new page.OffscreenCanvas(1, 1).getContext('webgl2');
    for (const name of page.gl.getSupportedExtensions()) page.gl.getExtension(name);
  }
  try {
    return runJob(page.gl, job, false);
  } catch (error) {
    return { error: String(error) };
  }
}

/** The browser starts with the first job. @implements {Implementation} */
export class Chromium {
  name = 'webgl2';
  /** @type {ReturnType<typeof openPage> | undefined} */
  #opened;

  /** @param {Job} job */
  async run(job) {
    this.#opened ??= openPage();
    return (await this.#opened).page.evaluate(runInPage, job);
  }

  close() {
    this.#opened?.then(({ browser }) => browser.close());
    this.#opened = undefined;
  }
}
