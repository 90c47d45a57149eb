// Checks emulated doubles and 64- and 16-bit integers against the CPU, on seeded operands; see README.md.
/** @import { Datum } from './random/types.js' */
/** @import { Target } from './harness/types.js' */
import path from 'node:path';
import { parseArgs } from 'node:util';
import { namesTarget, runsCompute } from './harness/case.mjs';
import { compile, inTemporaryFolder } from './harness/compiler.mjs';
import { interpret } from './harness/interpreter.mjs';
import { loadTargets, Score } from './harness/judge.mjs';
import { convert, isSigned, wrap } from './random/data.mjs';
import { operatorsOf } from './random/expressions.mjs';
import { Random } from './random/random.mjs';

const { values: options } = parseArgs({
  options: {
    count: { type: 'string', default: '2048' },
    target: { type: 'string' },
    on: { type: 'string' },
    only: { type: 'string' },
  },
});
const groupSize = 64;
const count = Math.ceil(Number(options.count) / groupSize) * groupSize;
const batchSize = Math.min(count, 1 << 18);

const scratch = new DataView(new ArrayBuffer(8));
/** @param {bigint} bits */
function asDouble(bits) {
  scratch.setBigUint64(0, bits);
  return scratch.getFloat64(0);
}
/** Every NaN has the same bits. @param {number} value */
function bitsOf(value) {
  scratch.setFloat64(0, value);
  return Number.isNaN(value) ? 0x7ff8000000000000n : scratch.getBigUint64(0);
}
/** The float in the low word. @param {bigint} bits */
function asFloat(bits) {
  scratch.setBigUint64(0, bits);
  return scratch.getFloat32(4);
}

/** A finite double as significand * 2^exponent. @param {number} value @returns {[bigint, number]} */
function exactly(value) {
  const bits = bitsOf(Math.abs(value));
  const biased = Number(bits >> 52n);
  const significand = BigInt.asUintN(52, bits) | (biased ? 1n << 52n : 0n);
  return [value < 0 ? -significand : significand, Math.max(biased, 1) - 1075];
}

/** significand * 2^exponent, to the nearest number of `precision` bits with no place below 2^-1074.
 * @param {bigint} significand @param {number} exponent @param {number} precision @returns {number} */
function rounded(significand, exponent, precision) {
  if (significand < 0n) return -rounded(-significand, exponent, precision);
  const dropped = Math.max(significand.toString(2).length - precision, -1074 - exponent, 0);
  const [kept, twiceRest, unit] = [
    significand >> BigInt(dropped),
    BigInt.asUintN(dropped, significand) * 2n,
    1n << BigInt(dropped),
  ];
  const goesUp = twiceRest > unit || (twiceRest === unit && kept % 2n === 1n);
  return significand === 0n ? 0 : Number(goesUp ? kept + 1n : kept) * 2 ** (exponent + dropped);
}

/** @param {number} a @param {number} b @param {number} c */
function fma(a, b, c) {
  if (!Number.isFinite(a) || !Number.isFinite(b) || a === 0 || b === 0) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [[x, xPower], [y, yPower], [z, zPower]] = [a, b, c].map(exactly);
  const lowest = Math.min(xPower + yPower, zPower);
  return rounded(((x * y) << BigInt(xPower + yPower - lowest)) + (z << BigInt(zPower - lowest)), lowest, 53);
}

/** @param {boolean[]} flags */
const packFlags = (flags) => flags.reduce((bits, flag, i) => bits | (BigInt(flag) << BigInt(i)), 0n);
/** @param {Datum} a @param {Datum} b */
const compare = (a, b) => packFlags([a === b, a !== b, a < b, a <= b, a > b, a >= b]);
const comparing =
  'uint(a == b) | uint(a != b) << 1 | uint(a < b) << 2 | uint(a <= b) << 3 | uint(a > b) << 4 | uint(a >= b) << 5';
/** @param {(a: number, b: number) => number} choose @returns {(a: number, b: number) => number} */
const ignoringNan = (choose) => (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : choose(a, b));

/** HLSL on `a`, `b`, `c` and the `bits` of `c`, and what it must give: a number stands for a double, and a bigint for 64 bits.
 * @typedef {Record<string, (a: Datum, b: Datum, c: Datum, bits: bigint) => number | bigint>} Checks */

/** @param {string} scalar @returns {Checks} */
function operatorChecks(scalar) {
  /** @type {Checks} */
  const checks = {};
  for (const [symbol, compute] of Object.entries(operatorsOf(scalar.replace(/^int/, 'uint')))) {
    if (isSigned(scalar) && '/%'.includes(symbol)) {
      checks[`a ${symbol} (b != 0 ? b : ${scalar}(1))`] = (a, b) => wrap(scalar, compute(a, b || 1n));
    } else {
      checks[`a ${symbol} b`] = (a, b) => (scalar === 'double' ? compute(a, b) : wrap(scalar, compute(a, b)));
    }
  }
  return checks;
}

/** @type {Record<string, Checks>} */
const checksOf = {
  double: {
    ...operatorChecks('double'),
    'fma(a, b, c)': fma,
    'min(a, b)': ignoringNan(Math.min),
    'max(a, b)': ignoringNan(Math.max),
    [comparing]: compare,
    'asuint(isnan(float(a)) ? 0.0f : float(a))': (a) =>
      BigInt(new Uint32Array(Float32Array.of(Number.isNaN(a) ? 0 : a).buffer)[0]),
    'double(asfloat(uint(bits)))': (_a, _b, _c, bits) => asFloat(bits),
    ...Object.fromEntries(
      ['int', 'uint', 'int64_t', 'uint64_t'].map((to) => [
        `${to}(a)`,
        (/** @type {number} */ a) => convert('double', to, a),
      ]),
    ),
  },
};
for (const scalar of ['int64_t', 'uint64_t', 'int16_t', 'uint16_t']) {
  checksOf[scalar] = {
    ...operatorChecks(scalar),
    [comparing]: compare,
    'double(a)': (a) => Number(a),
    'double(float(a))': (a) => rounded(a, 0, 24),
    [`${scalar}(asfloat(uint(bits)))`]: (_a, _b, _c, bits) => convert('float', scalar, asFloat(bits)),
  };
}

const edgeExponents = [
  0, 0, 1, 2, 52, 53, 872, 873, 874, 896, 897, 1022, 1023, 1053, 1054, 1055, 1085, 1086, 1087, 1150, 1151,
  2045, 2046, 2047,
];

/** Three operands' bits. Doubles are often near each other, or near cancelling. @param {Random} random @param {string} scalar */
function randomOperands(random, scalar) {
  if (scalar !== 'double') return [0, 1, 2].map(() => random.bits(64));
  const withExponent = (/** @type {number} */ biased) =>
    (BigInt((random.word() & 2048) | (biased & 2047)) << 52n) | random.bits(52);
  const anyExponent = () =>
    random.chance(0.4)
      ? random.pick(edgeExponents)
      : random.chance(0.5)
        ? random.word()
        : random.between(960, 1090);
  const exponent = anyExponent();
  const a = withExponent(exponent);
  const b = withExponent(
    random.chance(0.5) ? exponent + random.between(-56, 56) * random.between(0, 1) : anyExponent(),
  );
  const product = bitsOf(-asDouble(a) * asDouble(b));
  const near = [
    BigInt.asUintN(64, product + BigInt(random.between(-2, 2))),
    withExponent(Number(product >> 52n) + random.between(-110, 110)),
  ];
  return [a, b, random.pick([...near, withExponent(anyExponent())])];
}

/** @param {string} scalar @param {[string, Checks[string]][]} checks */
function shaderFor(scalar, checks) {
  const operand = (/** @type {string} */ name) =>
    scalar === 'double' ? `asdouble(uint(${name}), uint(${name} >> 32))` : `${scalar}(${name})`;
  return `StructuredBuffer<uint64_t3> In;
RWStructuredBuffer<uint64_t> Out;
template <typename T> uint64_t bits_of(T value) { return uint64_t(value); }
uint64_t bits_of(double value) {
  uint low, high;
  asuint(value, low, high);
  return uint64_t(high) << 32 | low;
}
[shader("compute")] [numthreads(${groupSize}, 1, 1)] void main(uint id : SV_DispatchThreadID) {
  uint64_t bits = In[id].z;
  ${scalar} a = ${operand('In[id].x')}, b = ${operand('In[id].y')}, c = ${operand('bits')};
${checks.map(([code], i) => `  Out[id * ${checks.length} + ${i}] = bits_of(${code});`).join('\n')}
}`;
}

/** @param {string} scalar @param {[string, Checks[string]][]} checks @param {BigUint64Array} operands @param {Uint8Array} bytes */
function findMismatches(scalar, checks, operands, bytes) {
  const results = new BigUint64Array(new Uint8Array(bytes).buffer);
  /** @type {Map<string, string>} */
  const mismatches = new Map();
  for (let id = 0; id < operands.length / 3; ++id) {
    const given = Array.from(operands.subarray(3 * id, 3 * id + 3));
    const [a, b, c] = given.map((bits) => (scalar === 'double' ? asDouble(bits) : wrap(scalar, bits)));
    for (const [i, [code, compute]] of checks.entries()) {
      const [wanted, actual] = [compute(a, b, c, given[2]), results[id * checks.length + i]];
      if (
        typeof wanted === 'number'
          ? Object.is(asDouble(actual), wanted)
          : actual === BigInt.asUintN(64, wanted)
      )
        continue;
      mismatches.set(
        code,
        `${code} is ${typeof wanted === 'number' ? asDouble(actual) : actual}, not ${wanted}, for ${a}, ${b}, ${c}`,
      );
    }
  }
  return [...mismatches.values()];
}

/** @param {string} scalar @param {Target} target @param {Target['implementations'][number]} [implementation] None for the interpreter. */
async function findComplaints(scalar, target, implementation) {
  const checks = Object.entries(checksOf[scalar]);
  const source = shaderFor(scalar, checks);
  const flags = ['-enable-16bit-types', '-no-warnings'];
  const { program, stderr } = inTemporaryFolder({ 'a.hlsl': source }, (folder) =>
    compile([path.join(folder, 'a.hlsl'), ...flags], target),
  );
  if (!program) return [stderr];
  const random = new Random(1);
  const size = implementation ? batchSize : 4 * groupSize;
  for (let done = 0; done < (implementation ? count : size); done += size) {
    const operands = BigUint64Array.from(
      Array.from({ length: size }, () => randomOperands(random, scalar)).flat(),
    );
    /** @type {import('./harness/types.js').Scene} */
    const scene = {
      resources: {
        In: { bytes: new Uint8Array(operands.buffer) },
        Out: { bytes: new Uint8Array(size * checks.length * 8) },
      },
      overrides: {},
      dispatch: [size / groupSize, 1, 1],
      readBack: ['Out'],
    };
    const outcome = implementation
      ? await implementation.run({ target: target.name, programs: [program], scene })
      : interpret(['-', ...flags], scene, { input: source });
    if (!outcome.readBack?.Out) return [JSON.stringify(outcome)];
    const complaints = findMismatches(scalar, checks, operands, outcome.readBack.Out);
    if (complaints.length > 0) return complaints;
  }
  return [];
}

const targets = await loadTargets();
const score = new Score();
for (const scalar of Object.keys(checksOf).filter((name) => name === (options.only ?? name))) {
  if ((options.on ?? 'interpreter') === 'interpreter')
    await score.record(`${scalar} interpreter`, () => findComplaints(scalar, targets[0]));
  for (const target of targets.filter(
    ({ name }) => runsCompute(name) && namesTarget(options.target ?? name, name),
  )) {
    for (const implementation of target.implementations.filter(
      ({ name, onlyValidates }) => !onlyValidates && name === (options.on ?? name),
    )) {
      await score.record(`${scalar} ${target.name} ${implementation.name}`, () =>
        findComplaints(scalar, target, implementation),
      );
    }
  }
}
score.finish(`number types, on ${count} operands`, targets);
