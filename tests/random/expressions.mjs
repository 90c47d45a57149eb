// Random expressions. Each can print itself as HLSL and work out its own value.
/** @import { Datum, Expression, Place, Routine, Scope, Type, Variable } from './types.js' */
import {
  build,
  convert,
  isInteger,
  isSigned,
  limits,
  literal,
  matrix,
  randomScalar,
  transpose,
  vector,
  widthOf,
  withScalar,
  wrap,
  zip,
} from './data.mjs';
import { Random } from './random.mjs';

/** @typedef {(a: Datum, b: Datum) => Datum} Operator */

/** @type {Record<string, Operator>} */
const arithmetic = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b };
/** @type {Record<string, Operator>} */
const bitwise = { '&': (a, b) => a & b, '|': (a, b) => a | b, '^': (a, b) => a ^ b };
/** @type {Record<string, Operator>} */
const comparisons = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** The operators that are defined for any operands of this scalar. @param {string} scalar @returns {Record<string, Operator>} */
export function operatorsOf(scalar) {
  if (!isInteger(scalar)) return scalar === 'double' ? { ...arithmetic, '/': (a, b) => a / b } : arithmetic;
  const mask = BigInt(widthOf(scalar) - 1);
  /** @type {Record<string, Operator>} */
  const division = { '/': (a, b) => (b ? a / b : -1n), '%': (a, b) => (b ? a % b : -1n) };
  /** @type {Record<string, Operator>} */
  const shifts = { '<<': (a, b) => a << (b & mask), '>>': (a, b) => a >> (b & mask) };
  return { ...arithmetic, ...bitwise, ...shifts, ...(isSigned(scalar) ? {} : division) };
}

const ranks = ['bool', 'int16_t', 'uint16_t', 'int', 'uint', 'int64_t', 'uint64_t'];
/** Whether an operator that mixes the two works in the second, and loses nothing that a float could not hold.
 * @param {string} from @param {string} to */
function promotesTo(from, to) {
  if (!isInteger(to)) return from === 'bool' || (to === 'double' && ['int', 'uint'].includes(from));
  return ranks.slice(0, ranks.indexOf(to)).includes(from) && (from !== 'bool' || widthOf(to) > 16);
}

/** `Math.min` takes no bigints. @type {Operator} */
export const lesser = (a, b) => [a, b][Number(b < a)];
/** @type {Operator} */
export const greater = (a, b) => [a, b][Number(b > a)];
/** @param {Datum[]} a @param {Datum[]} b */
const dot = (a, b) => a.map((x, i) => x * b[i]).reduce(arithmetic['+']);
/** @param {bigint} bits */
const highestBit = (bits) => (bits ? BigInt(bits.toString(2).length - 1) : 0xffffffffn);

/** `$0`, `$1`... in `pattern` are the operands, which run from left to right.
 * @param {string} pattern @param {Expression[]} operands @param {(...values: Datum[]) => Datum} compute @returns {Expression} */
export function node(pattern, operands, compute) {
  return {
    text: () => pattern.replace(/\$(\d)/g, (_, i) => operands[i].text()),
    run: (scope) => compute(...operands.map((operand) => operand.run(scope))),
  };
}

/** The same, by component. @type {typeof node} */
const eachNode = (pattern, operands, compute) =>
  node(pattern, operands, (...values) => zip(compute, ...values));

/** @param {Type} type @param {Datum} value */
const constant = (type, value) => node(literal(type, value), [], () => structuredClone(value));

/** @param {Type} type */
const ones = (type) =>
  node(`((${type.name})1)`, [], () => build(type, (scalar) => convert('int', scalar, 1n)));

/** @param {Type} type @param {Datum} value */
export const wrapEach = (type, value) =>
  isInteger(type.scalar) ? zip((x) => wrap(type.scalar, x), value) : value;

/** @param {Type} type @param {(part: Type) => boolean} wanted @returns {boolean} */
const holds = (type, wanted) => wanted(type) || [...new Set(type.parts)].some((part) => holds(part, wanted));

/** Indices hold places that have indices, which could pass the compiler's limit on an expression's height. */
const maxIndexDepth = 24;

export class Expressions {
  /** Those in scope. @type {Variable[]} */
  variables = [];
  /** @type {Routine[]} */
  routines = [];
  /** Calls have effects, so they appear only where HLSL fixes the order of evaluation. */
  allowsCalls = false;
  callsLeft = 0;
  indexDepth = 0;

  /** Numbers every piece that shrinking may leave out. */
  pieceCount = 0;
  /** @type {Set<number>} */
  omitted = new Set();

  /** @param {number} seed */
  constructor(seed) {
    this.random = new Random(seed);
    const optional = [['int16_t', 'uint16_t'], ['int64_t', 'uint64_t'], ['half'], ['double']];
    this.scalars = [
      'bool',
      'int',
      'uint',
      'float',
      ...optional.filter(() => this.random.chance(0.25)).flat(),
    ];
    // Dwelling on one type makes its rarer operations meet.
    this.scalars.push(...Array(this.scalars.length).fill(this.random.pick(this.scalars.slice(-3))));
  }

  /** Gives a test of whether a new piece is left out. */
  piece() {
    const number = this.pieceCount++;
    return () => this.omitted.has(number);
  }

  numericType(scalar = this.random.pick(this.scalars)) {
    const size = () => this.random.between(2, 4);
    if (this.random.chance(['float', 'int', 'half'].includes(scalar) ? 0.2 : 0.05))
      return matrix(scalar, size(), size());
    return vector(scalar, this.random.chance(0.5) ? 1 : size());
  }

  /** @param {Type} type */
  randomValue(type) {
    return build(type, (scalar) => randomScalar(this.random, scalar));
  }

  /** @template T @param {boolean} allowsCalls @param {() => T} make */
  withCalls(allowsCalls, make) {
    const outer = this.allowsCalls;
    this.allowsCalls = allowsCalls;
    const made = make();
    this.allowsCalls = outer;
    return made;
  }

  /** @param {Place} whole @param {Type} type @returns {Place} */
  partOf(whole, type) {
    const { kind, parts } = whole.type;
    const fixed = this.random.pick([...parts.keys()].filter((i) => parts[i] === type));
    let index = node(
      kind === 'struct' ? `.m${fixed}` : kind === 'vector' ? `.${'xyzw'[fixed]}` : `[${fixed}]`,
      [],
      () => fixed,
    );
    if (kind !== 'struct' && this.indexDepth < maxIndexDepth && this.random.chance(0.25)) {
      ++this.indexDepth;
      const selector = this.withCalls(false, () =>
        this.expression(vector('uint'), this.random.between(0, 1)),
      );
      --this.indexDepth;
      index = node(`[$0 % ${parts.length}u]`, [selector], (value) => Number(value) % parts.length);
    }
    return {
      type,
      text: () => whole.text() + index.text(),
      locate(scope) {
        const outer = whole.locate(scope);
        const i = index.run(scope);
        return { get: () => outer.get()[i], set: (value) => outer.set(outer.get().with(i, value)) };
      },
    };
  }

  /** Some part of a variable whose type is `wanted`, if there is one.
   * @param {(type: Type) => boolean} wanted @param {Variable[]} variables */
  place(wanted, variables = this.variables) {
    const holders = variables.filter(({ type }) => holds(type, wanted));
    if (holders.length === 0) return undefined;
    const { name, type } = this.random.pick(holders);
    /** @type {Place} */
    let place = {
      type,
      text: () => name,
      locate: (scope) => ({
        get: () => scope[name].value,
        set(value) {
          scope[name].value = value;
        },
      }),
    };
    for (;;) {
      const inner = place.type.parts.filter((part) => holds(part, wanted));
      if (wanted(place.type) && (inner.length === 0 || this.random.chance(0.4)))
        return { ...place, root: name };
      place = this.partOf(place, this.random.pick(inner));
    }
  }

  /** @param {Place} place @returns {Expression} */
  read(place) {
    return { text: place.text, run: (scope) => place.locate(scope).get() };
  }

  /** @param {Type} type @returns {Expression} */
  leaf(type) {
    const place = this.random.chance(type.scalar ? 0.85 : 1) && this.place(({ name }) => name === type.name);
    if (place) return this.read(place);
    if (type.scalar) return constant(type, this.randomValue(type));
    return ones(type);
  }

  /** @param {Type} type @param {number} depth @returns {Expression} */
  expression(type, depth) {
    const isOmitted = this.piece();
    const whole = depth > 0 && this.random.chance(0.9) ? this.compound(type, depth - 1) : this.leaf(type);
    const chosen = () => (isOmitted() ? ones(type) : whole);
    return { text: () => chosen().text(), run: (scope) => chosen().run(scope) };
  }

  /** @param {Type} type @param {number} depth @returns {Expression} */
  compound(type, depth) {
    const callees = this.routines.filter(({ result }) => result.name === type.name);
    if (this.allowsCalls && callees.length > 0 && this.callsLeft > 0 && this.random.chance(0.5)) {
      return this.call(this.random.pick(callees)) ?? this.leaf(type);
    }
    if (!type.scalar) return this.leaf(type);
    if (this.random.chance(0.35)) return this.reshaping(type, depth);
    if (type.scalar === 'bool') return this.condition(type, depth);
    const result = this.random.chance(0.6) ? this.operation(type, depth) : this.intrinsic(type, depth);
    const limit = limits[type.scalar];
    if (!limit) return node('$0', [result], (value) => wrapEach(type, value));
    return eachNode(`clamp($0, ${type.scalar}(-${limit}), ${type.scalar}(${limit}))`, [result], (x) =>
      lesser(greater(x, -limit), limit),
    );
  }

  /** Nothing if there are too few variables to pass. @param {Routine} routine @returns {Expression | undefined} */
  call({ name, parameters, body }) {
    let free = this.variables.filter(({ isWritable, isLocal }) => isWritable && isLocal);
    /** @type {(Place | Expression)[]} */
    const args = [];
    for (const { type, direction } of parameters) {
      const place = direction ? this.place((part) => part.name === type.name, free) : undefined;
      if (direction && !place) return undefined;
      free = free.filter((variable) => variable.name !== place?.root);
      args.push(place ?? this.withCalls(false, () => this.expression(type, 1)));
    }
    --this.callsLeft;
    return {
      text: () => `${name}(${args.map((arg) => arg.text()).join(', ')})`,
      run(scope) {
        /** @type {Scope} */
        const own = Object.create(scope.globals.value);
        const targets = args.map((arg) => ('locate' in arg ? arg.locate(scope) : undefined));
        for (const [i, arg] of args.entries())
          own[parameters[i].name] = { value: 'run' in arg ? arg.run(scope) : targets[i]?.get() };
        body.run(own);
        for (const [i, target] of targets.entries()) target?.set(own[parameters[i].name].value);
        return own.result.value;
      },
    };
  }

  /** @param {Type} type @param {number} depth */
  conversion(type, depth) {
    const from = this.random.pick(this.scalars);
    let source = this.expression(withScalar(type, from), depth);
    if (limits[type.scalar] && from !== 'bool') {
      source = eachNode(
        `(${withScalar(type, 'int').name}($0) % 16)`,
        [source],
        (x) => convert(from, 'int', x) % 16n,
      );
    }
    return eachNode(`((${type.name})$0)`, [source], (x) =>
      convert(typeof x === 'bigint' ? 'int' : from, type.scalar, x),
    );
  }

  /** Conversions, choices, swizzles and constructors. @param {Type} type @param {number} depth @returns {Expression} */
  reshaping(type, depth) {
    const sub = (/** @type {Type} */ wanted) => this.expression(wanted, depth);
    const count = type.parts.length;
    const choice = this.random.between(0, 4);
    if (choice === 0) return this.conversion(type, depth);
    if (choice === 1) {
      const [test, a, b] = [sub(vector('bool')), sub(type), sub(type)];
      return {
        text: node('($0 ? $1 : $2)', [test, a, b], () => 0).text,
        run: (scope) => (test.run(scope) ? a : b).run(scope),
      };
    }
    if (choice === 2 && count > 0) {
      return node(
        `${type.name}(${type.parts.map((_, i) => `$${i}`).join(', ')})`,
        type.parts.map(sub),
        (...parts) => parts,
      );
    }
    if (type.kind === 'matrix')
      return node('transpose($0)', [sub(matrix(type.scalar, type.parts[0].parts.length, count))], transpose);
    if (choice === 3)
      return eachNode(
        'select($0, $1, $2)',
        [sub(withScalar(type, 'bool')), sub(type), sub(type)],
        (test, a, b) => (test ? a : b),
      );
    const width = this.random.between(2, 4);
    if (this.random.chance(0.15)) {
      const cells = Array.from({ length: count || 1 }, () => [
        this.random.between(0, 1),
        this.random.between(0, width - 1),
      ]);
      return node(
        `$0.${cells.map((cell) => `_m${cell.join('')}`).join('')}`,
        [sub(matrix(type.scalar, 2, width))],
        (rows) => {
          const picked = cells.map(([row, column]) => rows[row][column]);
          return count ? picked : picked[0];
        },
      );
    }
    const lanes = Array.from({ length: count || 1 }, () => this.random.between(0, width - 1));
    const letters = lanes.map((lane) => 'xyzw'[lane]).join('');
    return node(`$0.${letters}`, [sub(vector(type.scalar, width))], (whole) =>
      count ? lanes.map((lane) => whole[lane]) : whole[lanes[0]],
    );
  }

  /** @param {Type} type @param {number} depth @returns {Expression} */
  condition(type, depth) {
    const sub = (/** @type {Type} */ wanted) => this.expression(wanted, depth);
    const choice = this.random.between(0, 6);
    if (choice === 0) return eachNode('(!$0)', [sub(type)], (x) => !x);
    if (choice === 1 && type.kind === 'scalar') {
      const isAny = this.random.chance(0.5);
      return node(`${isAny ? 'any' : 'all'}($0)`, [sub(vector('bool', this.random.between(2, 4)))], (all) =>
        isAny ? all.includes(true) : !all.includes(false),
      );
    }
    if (choice <= 3 && type.kind === 'scalar') {
      const [isOr, a, b] = [this.random.chance(0.5), sub(type), sub(type)];
      return {
        text: () => `(${a.text()} ${isOr ? '||' : '&&'} ${b.text()})`,
        run: (scope) => (a.run(scope) === isOr ? isOr : b.run(scope)),
      };
    }
    const compared = withScalar(type, this.random.pick(this.scalars.slice(1)));
    const [symbol, compare] = this.random.pick(Object.entries(comparisons));
    return eachNode(`($0 ${symbol} $1)`, [sub(compared), sub(compared)], compare);
  }

  /** @param {Type} type @param {number} depth */
  operation(type, depth) {
    const { scalar } = type;
    const left = this.expression(type, depth);
    const right = () => this.expression(this.random.chance(0.8) ? type : vector(scalar), depth);
    const choice = this.random.between(0, 9);
    if (choice === 0) return eachNode('(-$0)', [left], (x) => -x);
    if (choice === 1 && isInteger(scalar)) return eachNode('(~$0)', [left], (x) => ~x);
    if (choice === 2 && isSigned(scalar)) {
      // The divisor is neither zero nor minus one.
      const [symbol, offset] = [this.random.pick(['/', '%']), this.random.pick([1n, -257n])];
      const pattern = `($0 ${symbol} (($1 & ${scalar}(255)) + ${scalar}(${offset})))`;
      return eachNode(pattern, [left, right()], (a, b) =>
        operatorsOf('uint')[symbol](a, (b & 255n) + offset),
      );
    }
    const [symbol, compute] = this.random.pick(Object.entries(operatorsOf(scalar)));
    const lower = this.scalars.filter((other) => promotesTo(other, scalar));
    if (lower.length === 0 || ['<<', '>>'].includes(symbol) || this.random.chance(0.75))
      return eachNode(`($0 ${symbol} $1)`, [left, right()], compute);
    const from = this.random.pick(lower);
    const promoted = eachNode('$0', [this.expression(withScalar(type, from), depth)], (x) =>
      convert(from, scalar, x),
    );
    return eachNode(
      `($0 ${symbol} $1)`,
      this.random.chance(0.5) ? [left, promoted] : [promoted, left],
      compute,
    );
  }

  /** @param {Type} type @param {number} depth */
  product(type, depth) {
    const sub = (/** @type {Type} */ wanted) => this.expression(wanted, depth);
    const { scalar, parts } = type;
    const inner = this.random.between(2, 4);
    const [vectors, times] = [
      vector(scalar, inner),
      (/** @type {Datum} */ row, /** @type {Datum} */ rows) =>
        transpose(rows).map((column) => dot(row, column)),
    ];
    if (type.kind === 'scalar') return node('dot($0, $1)', [sub(vectors), sub(vectors)], dot);
    if (type.kind === 'matrix') {
      const operands = [
        sub(matrix(scalar, parts.length, inner)),
        sub(matrix(scalar, inner, parts[0].parts.length)),
      ];
      return node('mul($0, $1)', operands, (a, b) => a.map((/** @type {Datum} */ row) => times(row, b)));
    }
    if (this.random.chance(0.5))
      return node('mul($0, $1)', [sub(vectors), sub(matrix(scalar, inner, parts.length))], times);
    return node('mul($0, $1)', [sub(matrix(scalar, parts.length, inner)), sub(vectors)], (a, b) =>
      times(b, transpose(a)),
    );
  }

  /** @param {Type} type @param {number} depth */
  bitCount(type, depth) {
    const scalar = this.random.pick(this.scalars.filter(isInteger));
    const unsigned = (/** @type {bigint} */ x) => BigInt.asUintN(widthOf(scalar), x);
    /** @type {Record<string, (x: bigint) => bigint>} */
    const functions = {
      countbits: (x) => BigInt(unsigned(x).toString(2).replaceAll('0', '').length),
      firstbitlow: (x) => highestBit(unsigned(x & -x)),
      firstbithigh: (x) => highestBit(x < 0 ? ~x : x),
    };
    const [name, compute] = this.random.pick(Object.entries(functions));
    return eachNode(`${type.name}(${name}($0))`, [this.expression(withScalar(type, scalar), depth)], compute);
  }

  /** @param {Type} type @param {number} depth */
  rearrangedBits(type, depth) {
    const { scalar } = type;
    const sub = (/** @type {string} */ from) => [this.expression(withScalar(type, from), depth)];
    if (scalar === 'int' && this.random.chance(0.5))
      return eachNode('sign($0)', sub(this.random.pick(['int', 'float'])), (x) =>
        BigInt(Math.sign(Number(x))),
      );
    if (widthOf(scalar) === 32 && (scalar === 'int' || this.random.chance(0.5)))
      return eachNode(`as${scalar}($0)`, sub(scalar === 'int' ? 'uint' : 'int'), (x) => x);
    if (isSigned(scalar)) return this.conversion(type, depth);
    return eachNode('reversebits($0)', sub(scalar), (x) =>
      BigInt(`0b${[...x.toString(2).padStart(widthOf(scalar), '0')].reverse().join('')}`),
    );
  }

  /** @param {Type} type @param {number} depth */
  intrinsic(type, depth) {
    const { scalar } = type;
    const sub = () => this.expression(type, depth);
    if (scalar === 'double') return eachNode('abs($0)', [sub()], Math.abs);
    const choice = this.random.between(0, 8);
    if (choice === 8 && type.kind !== 'matrix' && isInteger(scalar)) return this.rearrangedBits(type, depth);
    if (choice === 0) return eachNode('min($0, $1)', [sub(), sub()], lesser);
    if (choice === 1) return eachNode('max($0, $1)', [sub(), sub()], greater);
    if (choice === 2)
      return eachNode('clamp($0, $1, $2)', [sub(), sub(), sub()], (x, low, high) =>
        lesser(greater(x, low), high),
      );
    if (choice === 3) return eachNode('mad($0, $1, $2)', [sub(), sub(), sub()], (a, b, c) => a * b + c);
    if (choice === 4) return eachNode('abs($0)', [sub()], (x) => (x < 0 ? -x : x));
    if (choice === 5 && !isInteger(scalar)) {
      const name = this.random.pick(/** @type {const} */ (['floor', 'ceil', 'trunc']));
      return eachNode(`${name}($0 * ${scalar}(0.25))`, [sub()], (x) => Math[name](x / 4));
    }
    return choice <= 6 && scalar === 'uint' && type.kind !== 'matrix'
      ? this.bitCount(type, depth)
      : this.product(type, depth);
  }
}
