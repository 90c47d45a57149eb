// The child process that validates and runs WGSL, on whichever WebGPU its JavaScript runtime has.
/** @import { Job, Outcome } from '../../harness/types.js' */
import { serveJobs } from '../../harness/worker.mjs';
import { openDawn } from './driver.mjs';
import { SceneRunner } from './scene.mjs';

// Exported so that it is never collected, which would take the device with it.
export const gpu = 'Deno' in globalThis ? navigator.gpu : openDawn();
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('no WebGPU adapter; run tools/require-vulkan-driver');

/** @type {Record<string, number>} */
const requiredLimits = {};
for (const limit in adapter.limits) {
  if (/^max.*(PerShaderStage|InFragmentStage|InVertexStage|Workgroup|ColorAttachment)/.test(limit)) {
    requiredLimits[limit] = Reflect.get(adapter.limits, limit);
  }
}
/** @type {GPUFeatureName[]} */
const usefulFeatures = [
  'clip-distances',
  'dual-source-blending',
  'float32-filterable',
  'primitive-index',
  'shader-f16',
  'subgroups',
  'texture-formats-tier1',
  'texture-formats-tier2',
  // wgpu's spelling of the two tiers.
  /** @type {GPUFeatureName} */ ('texture-adapter-specific-format-features'),
];
const requiredFeatures = usefulFeatures.filter((feature) => adapter.features.has(feature));
const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });

/** Throws the first validation error that `action` causes. @template T @param {() => T} action */
async function validated(action) {
  device.pushErrorScope('validation');
  const result = Promise.resolve().then(action);
  await result.catch(() => {});
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  return result;
}

/** @param {Job} job @returns {Promise<Outcome>} */
async function run({ programs, scene }) {
  const stages = await validated(() =>
    programs.flatMap(({ files, reflection }) => {
      const module = device.createShaderModule({ code: Object.values(files).join('') });
      return reflection.entryPoints.map((/** @type {unknown} */ entry) => ({ module, entry }));
    }),
  );
  if (!scene) return {};
  const runner = new SceneRunner(device, scene, stages);
  try {
    await validated(() => runner.submit());
    return { readBack: await validated(() => runner.readBack()) };
  } finally {
    runner.resources.destroy();
  }
}

await serveJobs(run);
