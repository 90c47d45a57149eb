// Typed scalars: from text, to bytes, and against bytes.
/** @import { Value } from './types.js' */

/** @type {Record<string, Float32ArrayConstructor | Float64ArrayConstructor | Int8ArrayConstructor | Uint8ArrayConstructor | Int16ArrayConstructor | Uint16ArrayConstructor | Int32ArrayConstructor | Uint32ArrayConstructor | BigInt64ArrayConstructor | BigUint64ArrayConstructor>} */
const storage = {
  f16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
};

/** @type {Record<string, number | null>} */
const specialValues = { nan: NaN, inf: Infinity, '-inf': -Infinity, _: null };

/** @param {number} bits */
function fromHalf(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

/** @param {number} value */
function toHalf(value) {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const magnitude = Math.min(Math.abs(value), 65536);
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), -14);
  return sign | (((exponent + 14) << 10) + Math.round(magnitude * 2 ** (10 - exponent)));
}

/** @param {string} word @param {string} type */
function parseScalar(word, type) {
  if (word in specialValues) return specialValues[word];
  if (Number.isNaN(Number(word.replace(/^-/, '')))) throw new Error(`'${word}' is not a value`);
  if (type[0] === 'f') return Number(word);
  const integer = word[0] === '-' ? -BigInt(word.slice(1)) : BigInt(word);
  return type.endsWith('64') ? integer : Number(integer);
}

/** @param {string[]} words */
export function parseValues(words) {
  /** @type {Value[]} */
  const values = [];
  let type = '';
  let tolerance = 0;
  for (const word of words) {
    if (word in storage) {
      type = word;
    } else if (word[0] === '~') {
      tolerance = Number(word.slice(1));
    } else {
      if (!type) throw new Error(`'${word}' needs a type before it, such as f32`);
      const [scalar, count = 1] = word.split('*').reverse();
      const value = { type, value: parseScalar(scalar, type), tolerance };
      for (let i = 0; i < Number(count); ++i) values.push(value);
    }
  }
  return values;
}

/** @param {Value} scalar */
export function encodeScalar({ type, value }) {
  const cell = new storage[type](1);
  if (value !== null) cell[0] = type === 'f16' ? toHalf(Number(value)) : value;
  return new Uint8Array(cell.buffer);
}

/** @param {string} type @param {Uint8Array} bytes */
export function decodeScalar(type, bytes) {
  const [value] = new storage[type](Uint8Array.from(bytes).buffer);
  return type === 'f16' ? fromHalf(Number(value)) : value;
}

/** @param {Value[]} values @returns {Uint8Array} */
export function encode(values) {
  return Uint8Array.from(values.flatMap((value) => [...encodeScalar(value)]));
}

/** @param {Uint8Array} bytes @param {string[]} types Repeated as often as they fit. @returns {Value[]} */
export function decode(bytes, types) {
  /** @type {Value[]} */
  const values = [];
  for (let offset = 0; offset < bytes.length; ) {
    const type = types[values.length % types.length];
    /** @type {number} */
    const end = offset + storage[type].BYTES_PER_ELEMENT;
    values.push({ type, value: decodeScalar(type, bytes.subarray(offset, end)), tolerance: 0 });
    offset = end;
  }
  return values;
}

/** Describes the first few values that differ, if any do. @param {Uint8Array} bytes @param {Value[]} expected */
export function describeMismatch(bytes, expected) {
  const mismatches = [];
  let offset = 0;
  for (const [index, scalar] of expected.entries()) {
    const wantedBytes = encodeScalar(scalar);
    const end = offset + wantedBytes.length;
    if (end > bytes.length) return `has only ${bytes.length} bytes`;
    const actual = decodeScalar(scalar.type, bytes.subarray(offset, end));
    const wanted = decodeScalar(scalar.type, wantedBytes);
    const isNear = scalar.tolerance > 0 && Math.abs(Number(actual) - Number(wanted)) <= scalar.tolerance;
    if (scalar.value !== null && actual !== wanted && !Object.is(actual, wanted) && !isNear) {
      mismatches.push(`value ${index} is ${actual}, not ${wanted}`);
    }
    offset = end;
  }
  return mismatches.slice(0, 6).join('; ');
}
