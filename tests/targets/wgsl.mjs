// WGSL is judged by Tint (in Dawn, under Node.js) and by naga (in wgpu, under Deno).
/** @import { Job, Target } from '../harness/types.js' */
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Worker } from '../harness/worker.mjs';
import { vulkanDriver } from './webgpu/driver.mjs';

const script = fileURLToPath(new URL('webgpu/main.mjs', import.meta.url));
const deno = createRequire(import.meta.url)('deno/install_api.cjs').runInstall();

const env = {
  VK_ICD_FILENAMES: vulkanDriver(),
  DENO_NO_UPDATE_CHECK: '1',
  NO_COLOR: '1',
};

/** naga cannot parse this directive. @param {Job} job */
const enablesSubgroups = (job) =>
  job.programs.some(({ files }) =>
    Object.values(files).some((code) => /enable\b[^;]*\bsubgroups\b/.test(code)),
  );

/** @type {Target[]} */
export default [
  {
    name: 'wgsl',
    extension: '.wgsl',
    implementations: [
      new Worker('tint', { command: process.execPath, args: [script], env }),
      new Worker('naga', {
        command: deno,
        args: ['run', '--allow-env', '--no-config', '--no-lock', script],
        env,
        accepts: (job) => !enablesSubgroups(job),
      }),
    ],
  },
];
