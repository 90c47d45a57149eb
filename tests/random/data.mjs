// HLSL's types, their values and their bytes on Direct3D, worked out without the compiler.
/** @import { Datum, Type } from './types.js' */
/** @import { Value } from '../harness/types.js' */
/** @import { Random } from './random.mjs' */

/** Each scalar's name in a buffer. @type {Record<string, string>} */
const storedAs = {
  bool: 'u32',
  int: 'i32',
  uint: 'u32',
  int16_t: 'i16',
  uint16_t: 'u16',
  int64_t: 'i64',
  uint64_t: 'u64',
  half: 'f16',
  float: 'f32',
  double: 'f64',
};

/**
 * Floats and halves hold only whole numbers up to these, so a sum of four products is exact
 * however a driver fuses or reorders it.
 * @type {Record<string, number>}
 */
export const limits = { half: 16, float: 1000 };

export const widthOf = (/** @type {string} */ scalar) => Number(storedAs[scalar].slice(1));
export const isInteger = (/** @type {string} */ scalar) => scalar.includes('int');
export const isSigned = (/** @type {string} */ scalar) => scalar.startsWith('int');

/** @param {string} scalar @param {bigint} value */
export const wrap = (scalar, value) =>
  (isSigned(scalar) ? BigInt.asIntN : BigInt.asUintN)(widthOf(scalar), value);

/** A width of one gives the scalar. @param {string} scalar @returns {Type} */
export function vector(scalar, width = 1) {
  if (width === 1) return { kind: 'scalar', name: scalar, scalar, parts: [] };
  return { kind: 'vector', name: `${scalar}${width}`, scalar, parts: Array(width).fill(vector(scalar)) };
}

/** @param {string} scalar @param {number} rows @param {number} columns @returns {Type} */
export function matrix(scalar, rows, columns) {
  return {
    kind: 'matrix',
    name: `${scalar}${rows}x${columns}`,
    scalar,
    parts: Array(rows).fill(vector(scalar, columns)),
  };
}

/** @param {Type} shape @param {string} scalar */
export function withScalar({ kind, parts }, scalar) {
  return kind === 'matrix'
    ? matrix(scalar, parts.length, parts[0].parts.length)
    : vector(scalar, parts.length || 1);
}

/** Applies `action` to matching scalars. @param {(...scalars: Datum[]) => Datum} action @param {Datum[]} values @returns {Datum} */
export function zip(action, ...values) {
  const composite = values.find(Array.isArray);
  if (!composite) return action(...values);
  return composite.map((_, i) =>
    zip(action, ...values.map((value) => (Array.isArray(value) ? value[i] : value))),
  );
}

/** @param {Type} type @param {(scalar: string) => Datum} make @returns {Datum} */
export const build = (type, make) =>
  type.kind === 'scalar' ? make(type.scalar) : type.parts.map((part) => build(part, make));

/** @param {string} from @param {string} to @param {Datum} value @returns {Datum} */
export function convert(from, to, value) {
  if (to === 'bool') return Number(value) !== 0;
  if (!isInteger(to)) return Number(value);
  if (isInteger(from) || from === 'bool') return wrap(to, BigInt(value));
  const end = 1n << BigInt(widthOf(to) - (isSigned(to) ? 1 : 0));
  const lowest = isSigned(to) ? -end : 0n;
  if (Number.isNaN(value)) return 0n;
  return value >= end ? end - 1n : value <= lowest ? lowest : BigInt(Math.trunc(value));
}

/** @param {Random} random @param {string} scalar */
export function randomScalar(random, scalar) {
  if (scalar === 'bool') return random.chance(0.5);
  if (isInteger(scalar)) return wrap(scalar, random.bits(widthOf(scalar)));
  if (scalar !== 'double') return random.between(-9, 9);
  return Number(BigInt.asIntN(64, random.bits(64))) / 2 ** random.between(0, 70);
}

/** @param {Type} type @param {Datum} value @returns {string} */
export function literal(type, value) {
  const parts = type.parts.map((part, i) => literal(part, value[i])).join(', ');
  if (type.kind !== 'scalar') return type.scalar ? `${type.name}(${parts})` : `{${parts}}`;
  if (type.scalar === 'bool') return String(value);
  if (type.scalar === 'double') return `double(${value.toExponential()}L)`;
  if (widthOf(type.scalar) === 64) return `${type.name}(${BigInt.asUintN(64, value)}ull)`;
  return type.scalar === 'uint' ? `${value}u` : `${type.name}(${value})`;
}

const roundUp = (/** @type {number} */ value, /** @type {number} */ multiple) =>
  Math.ceil(value / multiple) * multiple;

/** @param {Type} type @returns {number} */
const alignmentOf = (type) =>
  type.scalar ? widthOf(type.scalar) / 8 : Math.max(...type.parts.map(alignmentOf));

/** The scalars of a buffer in order, with a byte of any value for each one of padding. */
export class Packer {
  /** @type {Value[]} */
  values = [];
  size = 0;

  /** @param {boolean} hasRows True for a constant buffer, which is made of 16-byte rows. */
  constructor(hasRows) {
    this.hasRows = hasRows;
  }

  /** @param {number} alignment */
  align(alignment) {
    for (const end = roundUp(this.size, alignment); this.size < end; ++this.size) {
      this.values.push({ type: 'u8', value: null, tolerance: 0 });
    }
  }

  /** @param {Type} type @param {Datum} value */
  add(type, value, isRowMajor = false) {
    this.align(alignmentOf(type));
    if (type.kind === 'scalar') {
      const isWide = typeof value === 'bigint' && widthOf(type.scalar) === 64;
      this.values.push({ type: storedAs[type.scalar], value: isWide ? value : Number(value), tolerance: 0 });
      this.size += alignmentOf(type);
    } else if (type.kind === 'matrix' && !isRowMajor) {
      this.add(matrix(type.scalar, value[0].length, value.length), transpose(value), true);
    } else {
      const fitsRow = type.kind === 'vector' && (this.size % 16) + alignmentOf(type) * value.length <= 16;
      if (this.hasRows && !fitsRow) this.align(16);
      for (const [i, part] of type.parts.entries()) {
        if (this.hasRows && (type.kind === 'array' || type.kind === 'matrix')) this.align(16);
        this.add(part, value[i], type.isRowMajor?.[i]);
      }
      if (!this.hasRows) this.align(alignmentOf(type));
    }
    return this;
  }
}

/** @param {Datum[][]} rows */
export const transpose = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
