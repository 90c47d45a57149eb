// GLSL is validated by glslang and run on Mesa. ES 3.00 also runs on Chromium's WebGL2.
/** @import { Case, Implementation, Job, Target } from '../harness/types.js' */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { refract } from '../harness/compiler.mjs';
import { Worker } from '../harness/worker.mjs';
import { Chromium } from './opengl/chromium.mjs';
import { stagesOf } from './opengl/scene.mjs';

/** @type {Implementation} */
const glslang = {
  name: 'glslang',
  onlyValidates: true,
  async run(job) {
    for (const { entry, code } of stagesOf(job)) {
      const args = ['--stdin', '-S', entry.glsl.stage.slice(0, 4)];
      const { status, stdout, error } = spawnSync('glslangValidator', args, {
        input: code,
        encoding: 'utf8',
      });
      if (status !== 0) return { error: error?.message ?? stdout };
    }
    return {};
  },
  close() {},
};

/** Debian 12's Mesa has no subgroups. @param {Job} job */
const needsSubgroups = (job) => stagesOf(job).some(({ code }) => code.includes('GL_KHR_shader_subgroup'));

/** @param {'es' | 'desktop'} api */
function startMesa(api) {
  return new Worker('mesa', {
    command: process.execPath,
    args: [fileURLToPath(new URL('opengl/mesa.mjs', import.meta.url)), api],
    env: { LIBGL_ALWAYS_SOFTWARE: '1' },
    accepts: (job) => !needsSubgroups(job),
  });
}

/** A case that does not name GLSL is for the versions that the compiler does not refer on to a later one.
 * @param {string} name @param {Case} test
 */
function isWithinVersion(name, test) {
  const names = [...test.targets, ...test.diagnostics.map(({ target }) => target)];
  if (names.some((each) => each?.startsWith('glsl'))) return true;
  const { stderr } = refract([test.path, '-I', 'tests/include', ...test.flags, '--target', name]);
  return !/\[(needs-later-glsl|kernel-not-drawable)\]/.test(stderr);
}

/** @param {string} name @param {Implementation[]} runners @returns {Target} */
const version = (name, ...runners) => ({
  name,
  extension: '.glsl',
  accepts: (test) => name === 'glsl-450' || isWithinVersion(name, test),
  // glslang blocks, so it comes last and the others work meanwhile.
  implementations: [...runners, glslang],
});

const [es, desktop] = [startMesa('es'), startMesa('desktop')];

export default [
  version('glsl-es300', new Chromium(), es),
  version('glsl-es310', es),
  version('glsl-330', desktop),
  version('glsl-450', desktop),
];
