// A sampler, and the bindings that may accompany it.
/** @import { Resource } from './types.js' */

/** In the order of Direct3D's numbers, which start at one. */
const addressModes = ['repeat', 'mirror-repeat', 'clamp-to-edge', 'border', 'mirror-once'];
const comparisons = 'never less equal less-equal greater not-equal greater-equal always'.split(' ');
const reductions = ['average', 'comparison', 'minimum', 'maximum'];

/** The words of `// sampler`, by the keys that tests/README.md lists. @typedef {Record<string, string>} Settings */

/** @param {Settings} settings */
function stateOf({ min, mag, mip, address, compare, reduce, bias, border, minLod, maxLod, clamps }) {
  const blends = (/** @type {string} */ filter) => Number(filter === 'linear');
  const reduction = reductions.indexOf(reduce ?? (compare ? 'comparison' : 'average'));
  const words = new Uint32Array(16);
  const floats = new Float32Array(words.buffer);
  words[0] = blends(mip) | (blends(mag) << 2) | (blends(min) << 4) | (reduction << 7);
  words.fill(addressModes.indexOf(address) + 1, 1, 4);
  floats[4] = Number(bias ?? 0);
  words[6] = comparisons.indexOf(compare) + 1;
  floats.fill(Number(border ?? 0), 7, 11);
  floats.set([Number(minLod ?? 0), Number(maxLod ?? 32)], 11);
  words[13] = Number(clamps ?? 0);
  return new Uint8Array(words.buffer);
}

/** Whether only `--shader-sampler` can address so. @param {string} address */
export const needsShaderSampler = (address) => address === 'border' || address === 'mirror-once';

/** @param {string} name @param {Settings} settings @returns {Record<string, Resource>} */
export function samplerResources(name, settings) {
  const { min, mag, mip, address, compare } = settings;
  const mode = /** @type {GPUAddressMode} */ (needsShaderSampler(address) ? 'clamp-to-edge' : address);
  const nearest = { addressModeU: mode, addressModeV: mode, addressModeW: mode };
  /** @param {object} own @returns {Resource} */
  const sampler = (own) => ({ sampler: { ...nearest, ...own }, bytes: new Uint8Array() });
  return {
    [name]: sampler({ minFilter: min, magFilter: mag, mipmapFilter: mip, compare }),
    [`${name}.non-filtering-sampler`]: sampler({}),
    [`${name}.sampler-state`]: { bytes: stateOf(settings) },
  };
}
