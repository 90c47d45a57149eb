// Usage: node tests/conformance_pipelines.mjs CASES.jsonl
// Has Dawn make a pipeline of each compute shader in the list that compiles, from nothing but its reflection.
// The null backend has every feature, and Vulkan higher limits. A shader beyond both is listed, and is no failure.
/** @import { Json } from './harness/types.js' */
import assert from 'node:assert/strict';
import path from 'node:path';
import { compile } from './harness/compiler.mjs';
import { Score } from './harness/judge.mjs';
import { argumentsOf, readList } from './harness/lists.mjs';
import { openDawn, vulkanDriver } from './targets/webgpu/driver.mjs';

const [list] = process.argv.slice(2);
const wgsl = { name: 'wgsl', extension: '.wgsl', implementations: [] };
process.env.VK_ICD_FILENAMES = vulkanDriver();
// Exported so that they are never collected, which would take the devices with them.
export const backends = [openDawn(['backend=null']), openDawn()];

/** The first adapter that has these limits. @param {Record<string, number>} wanted */
async function adapterWith(wanted) {
  for (const gpu of backends) {
    const adapter = await gpu.requestAdapter();
    assert.ok(adapter, 'WebGPU has no adapter');
    const offered = /** @type {Json} */ (adapter.limits);
    if (Object.entries(wanted).every(([name, value]) => value <= offered[name])) return adapter;
  }
}

/** @param {GPUAdapter} adapter @param {string} code @param {Json} reflection */
async function makePipeline(
  adapter,
  code,
  { wgsl: { requiredFeatures, requiredLimits, bindGroupLayouts }, entryPoints },
) {
  const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });
  device.pushErrorScope('validation');
  device.createComputePipeline({
    layout: device.createPipelineLayout({
      bindGroupLayouts: bindGroupLayouts.map((/** @type {Json} */ layout) =>
        device.createBindGroupLayout(layout),
      ),
    }),
    compute: { module: device.createShaderModule({ code }), entryPoint: entryPoints[0].wgsl.name },
  });
  const error = await device.popErrorScope();
  device.destroy();
  return error ? [error.message] : [];
}

const score = new Score();
for (const shader of readList(list).filter(({ profile }) => profile.startsWith('cs'))) {
  const { program } = compile(argumentsOf(shader), wgsl, path.dirname(list));
  if (!program) continue;
  const { requiredLimits } = program.reflection.wgsl;
  const adapter = await adapterWith(requiredLimits);
  if (adapter) {
    await score.record(shader.name, () =>
      makePipeline(adapter, program.files['out.wgsl'], program.reflection),
    );
  } else {
    console.log(`No device has the limits of ${shader.name}: ${JSON.stringify(requiredLimits)}`);
  }
}
await score.finish(`${list} as Dawn pipelines`, []);
// Dawn keeps the event loop alive.
process.exit();
