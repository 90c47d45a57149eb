// Converts between a texture's own format and the four words a texel has in the host.
/** @import { Resource, TextureShape } from '../../harness/types.js' */
import { decodeScalar, encodeScalar } from '../../harness/values.mjs';

const headerWords = 8;

/** @param {string} format */
function describe(format) {
  if (format.startsWith('rgb10a2')) return { widths: [10, 10, 10, 2], kind: format.slice(7) };
  if (format === 'rg11b10ufloat') return { widths: [11, 11, 10], kind: 'float' };
  const [, channels, bits, kind] = /^(depth|[rgba]+)(8|16|32)([a-z]+)$/.exec(format) ?? [];
  if (!kind) throw new Error(`the stand-in has no '${format}' textures`);
  return { widths: Array(channels === 'depth' ? 1 : channels.length).fill(Number(bits)), kind };
}

const floatOf = (/** @type {number} */ bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];
const bitsOf = (/** @type {number} */ value) => new Uint32Array(Float32Array.of(value).buffer)[0];
const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) =>
  Math.min(Math.max(value || 0, low), high);

/** @param {number} field @param {number} width @param {string} kind */
function widen(field, width, kind) {
  const signed = (field << (32 - width)) >> (32 - width);
  if (width === 32 || kind === 'uint') return field;
  if (kind === 'sint') return signed;
  if (kind === 'unorm') return bitsOf(field / (2 ** width - 1));
  if (kind === 'snorm') return bitsOf(Math.max(signed / (2 ** (width - 1) - 1), -1));
  const half = Uint16Array.of(width === 16 ? field : field << (15 - width));
  return bitsOf(Number(decodeScalar('f16', new Uint8Array(half.buffer))));
}

/** @param {number} word @param {number} width @param {string} kind */
function narrow(word, width, kind) {
  const top = 2 ** (width - 1) - 1;
  if (width === 32) return word;
  if (kind === 'uint') return Math.min(word, 2 * top + 1);
  if (kind === 'sint') return clamp(word | 0, -top - 1, top);
  if (kind === 'unorm') return Math.round(clamp(floatOf(word), 0, 1) * (2 * top + 1));
  if (kind === 'snorm') return Math.round(clamp(floatOf(word), -1, 1) * top);
  const value = width === 16 ? floatOf(word) : Math.max(floatOf(word), 0);
  const [half] = new Uint16Array(encodeScalar({ type: 'f16', value, tolerance: 0 }).buffer);
  return width === 16 ? half : half >> (15 - width);
}

/** @param {string} format */
export const texelSize = (format) => describe(format).widths.reduce((sum, width) => sum + width) / 8;

/** The first level's texels, four words each. @param {Uint8Array} block */
export function firstLevel(block) {
  const [width, height, depth] = new Uint32Array(block.buffer, block.byteOffset, 3);
  return new Uint32Array(block.buffer, block.byteOffset + headerWords * 4, width * height * depth * 4);
}

/** An `Image` of host.h. @param {TextureShape} shape @param {Uint8Array} bytes @param {boolean} isVolume */
export function toBlock({ format, size, mips, samples }, bytes, isVolume) {
  const { widths, kind } = describe(format);
  let count = 0;
  for (let level = 0; level < mips; ++level) {
    count += size.reduce(
      (product, n, axis) => product * (axis < 2 || isVolume ? Math.max(n >> level, 1) : n),
      samples,
    );
  }
  const words = new Uint32Array(headerWords + count * 4);
  words.set([...size, mips, samples, widths.length, kind.endsWith('int') ? 1 : bitsOf(1)]);
  const stride = texelSize(format);
  for (let i = 0; i < count && (i + 1) * stride <= bytes.length; ++i) {
    let bits = bytes
      .subarray(i * stride, (i + 1) * stride)
      .reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    for (const [channel, width] of widths.entries()) {
      words[headerWords + i * 4 + channel] = widen(Number(BigInt.asUintN(width, bits)), width, kind);
      bits >>= BigInt(width);
    }
  }
  return new Uint8Array(words.buffer);
}

/** The first level, tightly packed. @param {string} format @param {Uint8Array} block */
export function fromBlock(format, block) {
  const { widths, kind } = describe(format);
  const words = firstLevel(block);
  const stride = texelSize(format);
  const bytes = new Uint8Array((words.length / 4) * stride);
  for (let i = 0; i < words.length / 4; ++i) {
    const fields = widths.map((width, channel) =>
      BigInt.asUintN(width, BigInt(narrow(words[i * 4 + channel], width, kind))),
    );
    const bits = fields.reduceRight((high, field, channel) => (high << BigInt(widths[channel])) | field, 0n);
    for (let byte = 0; byte < stride; ++byte)
      bytes[i * stride + byte] = Number((bits >> BigInt(8 * byte)) & 255n);
  }
  return bytes;
}

/** A `Sampler` of sampling.cpp. @param {NonNullable<Resource['sampler']>} sampler */
export function samplerBlock({
  minFilter,
  magFilter,
  mipmapFilter,
  addressModeU = 'clamp-to-edge',
  compare = 'never',
}) {
  const orders = ['never', 'less', 'equal', 'lessequal', 'greater', 'notequal', 'greaterequal', 'always'];
  const filters = [minFilter, magFilter, mipmapFilter].map((filter) => Number(filter === 'linear'));
  const address = ['clamp-to-edge', 'repeat', 'mirror-repeat'].indexOf(addressModeU);
  return new Uint8Array(Uint32Array.of(...filters, address, orders.indexOf(compare.replace('-', ''))).buffer);
}
