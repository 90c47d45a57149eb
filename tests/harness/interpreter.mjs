// Runs a shader with `refract run`.
/** @import { Scene, TextureShape } from './types.js' */
import path from 'node:path';
import { inTemporaryFolder, refract } from './compiler.mjs';

/** @param {TextureShape} shape @param {string} digits */
function describeTexture({ format, size, mips, samples }, digits) {
  const colorFormat = { depth32float: 'r32float', depth16unorm: 'r16unorm' }[String(format)] ?? format;
  return { size, format: colorFormat, mipLevelCount: mips, sampleCount: samples, texels: digits };
}

/** Gives every resource's bytes afterwards, unless it fails. @param {string[]} args @param {Scene} scene @param {{ cwd?: string, input?: string }} [options] */
export function interpret(args, { resources, overrides, dispatch }, options) {
  /** @type {Record<string, Record<string, unknown>>} */
  const input = { buffers: {}, textures: {}, samplers: {} };
  /** @type {Record<string, string>} */
  const before = {};
  for (const [name, { bytes, texture, sampler }] of Object.entries(resources)) {
    before[name] = Buffer.from(bytes).toString('hex');
    if (/\.(non-filtering-sampler|sampler-state)$/.test(name)) continue;
    if (texture) input.textures[name] = describeTexture(texture, before[name]);
    else if (sampler) input.samplers[name] = sampler;
    else input.buffers[name] = before[name];
  }
  const pinned = Object.entries(overrides).map(([name, value]) => `--override=${name}=${value}`);
  const result = inTemporaryFolder({ 'input.json': JSON.stringify({ dispatch, ...input }) }, (folder) =>
    refract(['run', ...args, ...pinned, '--verify-ir', '--input', path.join(folder, 'input.json')], options),
  );
  /** @type {Record<string, string>} */
  const after = result.status === 0 ? { ...before, ...JSON.parse(result.stdout) } : {};
  const readBack = Object.fromEntries(
    Object.entries(after).map(([name, digits]) => [name, Buffer.from(digits, 'hex')]),
  );
  return { ...result, readBack };
}
