// A random compute shader whose every result is defined, with the values that it must leave in its buffers.
/** @import { Datum, Expression, Scope, Statement, Type, Variable } from './types.js' */
import { convert, isInteger, limits, literal, Packer, vector, widthOf, wrap, zip } from './data.mjs';
import { Expressions, greater, lesser, node, operatorsOf, wrapEach } from './expressions.mjs';

const threadCount = 2;
const neighbourName = `Shared[(id + 1) % ${threadCount}]`;
const uint = vector('uint');

/** @param {string[]} lines */
const indent = (lines) => lines.map((line) => `  ${line}`);

/** @param {string} pattern @param {Expression[]} operands @param {(scope: Scope) => ReturnType<Statement['run']> | void} run @returns {Statement} */
const simple = (pattern, operands, run) => ({
  lines: () => [`${node(pattern, operands, () => 0).text()};`],
  run: (scope) => run(scope) ?? undefined,
});

/** @param {Statement[]} statements @returns {Statement} */
const sequence = (statements) => ({
  lines: () => statements.flatMap((statement) => statement.lines()),
  run(scope) {
    for (const statement of statements) {
      const jump = statement.run(scope);
      if (jump) return jump;
    }
    return undefined;
  },
});

/** @type {Record<string, (held: bigint, given: bigint) => bigint>} */
const atomics = {
  Add: (held, given) => held + given,
  And: (held, given) => held & given,
  Or: (held, given) => held | given,
  Xor: (held, given) => held ^ given,
  Min: lesser,
  Max: greater,
  Exchange: (_, given) => given,
};

/** @typedef {{ depth: number, jumps: ('break' | 'continue')[], result?: Type }} Context */

export class Program extends Expressions {
  /** @type {Type[]} */
  aggregates = [];
  nameCount = 0;

  /** @param {number} seed */
  constructor(seed) {
    super(seed);
    this.random.several(1, 4, () => this.aggregates.push(this.aggregateType()));
    const [constants, record] = [this.structType(), this.structType()];
    this.aggregates.push(constants, record);
    /** Buffers, whose first values are data, then shared memory, and then statics. */
    this.globals = [
      { name: 'Constants', type: constants, isWritable: false },
      { name: 'In[id]', type: record, isWritable: false },
      { name: 'Data[id]', type: record, isWritable: true },
      { name: `Raw.Load<${record.name}>(id * sizeof(${record.name}))`, type: record, isWritable: false },
      { name: 'Shared[id]', type: this.anyType(), isWritable: true },
      ...this.random.several(0, 3, () => ({
        name: this.freshName('g'),
        type: this.anyType(),
        isWritable: true,
      })),
    ].map((global) => ({
      ...global,
      isLocal: false,
      values: Array.from({ length: threadCount }, () => this.randomValue(global.type)),
    }));
    this.variables.push(...this.globals);
    this.definitions = this.random.several(0, 4, () => this.routine());
    this.callsLeft = 6;
    this.main = this.block({ depth: 3, jumps: [] }, 4, 9);
    const neighbour = { ...this.globals[4], name: neighbourName };
    this.afterBarrier = sequence(this.random.several(0, 3, () => this.optional(this.observation(neighbour))));
    this.rawCopy = simple(
      `RawOut.Store<${record.name}>(id * sizeof(${record.name}), Data[id])`,
      [],
      (scope) => {
        scope.copy.value = scope['Data[id]'].value;
      },
    );
  }

  /** @param {string} prefix */
  freshName(prefix) {
    return `${prefix}${this.nameCount++}`;
  }

  /** @returns {Type} */
  anyType() {
    return this.aggregates.length > 0 && this.random.chance(0.25)
      ? this.random.pick(this.aggregates)
      : this.numericType();
  }

  /** @returns {Type} */
  structType() {
    const parts = this.random.several(1, 5, () => this.anyType());
    const isRowMajor = parts.map(({ kind }) => kind === 'matrix' && this.random.chance(0.5));
    return { kind: 'struct', name: this.freshName('S'), scalar: '', parts, isRowMajor };
  }

  /** @returns {Type} */
  aggregateType() {
    if (this.random.chance(0.5)) return this.structType();
    return {
      kind: 'array',
      name: this.freshName('A'),
      scalar: '',
      parts: Array(this.random.between(1, 3)).fill(this.anyType()),
    };
  }

  /** @param {Statement} statement @returns {Statement} */
  optional(statement) {
    const isOmitted = this.piece();
    return {
      lines: () => (isOmitted() ? [] : statement.lines()),
      run: (scope) => (isOmitted() ? undefined : statement.run(scope)),
    };
  }

  routine() {
    const result = this.random.chance(0.5) ? vector(this.random.pick(this.scalars)) : this.anyType();
    const parameters = this.random.several(0, 3, () => {
      const direction = this.random.pick(/** @type {const} */ (['', '', '', '', 'inout', 'inout', 'out']));
      const type =
        direction && this.random.chance(0.7) ? vector(this.random.pick(this.scalars)) : this.anyType();
      return { name: this.freshName('p'), type, isWritable: true, isLocal: true, direction };
    });
    const firstWrites = parameters
      .filter(({ direction }) => direction === 'out')
      .map(({ name, type }) => {
        const value = this.expression(type, 1);
        return simple(`${name} = $0`, [value], (scope) => {
          scope[name].value = value.run(scope);
        });
      });
    this.variables.push(...parameters);
    this.callsLeft = 1;
    const body = sequence([
      ...firstWrites,
      this.block({ depth: 2, jumps: [], result }, 1, 4),
      this.returning(result),
    ]);
    this.variables.length -= parameters.length;
    const name = this.freshName('f');
    this.routines.push({ name, result, parameters, body });
    const declared = parameters.map((each) => `${each.direction} ${each.type.name} ${each.name}`.trim());
    return this.optional({
      lines: () => [`${result.name} ${name}(${declared.join(', ')}) {`, ...indent(body.lines()), '}'],
      run: () => undefined,
    });
  }

  /** @param {Type} type */
  returning(type) {
    const value = this.expression(type, 2);
    return simple('return $0', [value], (scope) => {
      scope.result = { value: value.run(scope) };
      return 'return';
    });
  }

  /** Folds one scalar of a variable into the thread's hash. @param {Variable} variable */
  observation(variable) {
    const place = /** @type {import('./types.js').Place} */ (
      this.place(({ kind }) => kind === 'scalar', [variable])
    );
    const { scalar } = place.type;
    const value = this.read(place);
    let word = node('uint(int($0))', [value], (x) => wrap('uint', convert(scalar, 'int', x)));
    if (scalar === 'double')
      word = node('uint(int($0 * 1024.0L))', [value], (x) => wrap('uint', convert(scalar, 'int', x * 1024)));
    if (isInteger(scalar) && widthOf(scalar) === 64)
      word = node('uint($0 ^ ($0 >> 32))', [value], (x) => wrap('uint', x ^ (x >> 32n)));
    return simple('hash = hash * 31u + $0', [word], (scope) => {
      scope.hash.value = wrap('uint', scope.hash.value * 31n + word.run(scope));
    });
  }

  /** @param {Context} context @param {number} fewest @param {number} most */
  block(context, fewest = 1, most = 3) {
    const outerCount = this.variables.length;
    const statements = this.random.several(fewest, most, () => this.statement(context));
    const observed = [...this.variables.slice(outerCount), this.random.pick(this.variables)];
    statements.push(...[...observed, ...observed].map((variable) => this.observation(variable)));
    this.variables.length = outerCount;
    return sequence(statements.map((statement) => this.optional(statement)));
  }

  /** @param {Context} context @returns {Statement} */
  statement(context) {
    const choice = this.random.between(0, context.depth > 0 ? 13 : 8);
    const inner = { ...context, depth: context.depth - 1 };
    if (choice <= 2) return this.declaration();
    if (choice <= 6) return (this.random.chance(0.1) && this.step()) || this.assignment();
    if (choice === 7) return this.atomic();
    if (choice === 8) return this.branch(() => this.jump(context));
    if (choice <= 10)
      return this.branch(
        () => this.block(inner),
        () => this.block(inner),
      );
    return choice <= 12 ? this.loop(inner) : this.choice(inner);
  }

  declaration() {
    const type =
      this.routines.length > 0 && this.random.chance(0.4)
        ? this.random.pick(this.routines).result
        : this.anyType();
    const isListed = type.kind !== 'scalar' && this.random.chance(type.scalar ? 0.1 : 0.5);
    return this.declare(
      type,
      isListed ? this.list(type) : this.withCalls(true, () => this.expression(type, 3)),
    );
  }

  /** An initializer list, whose inner braces are optional. @param {Type} type @returns {Expression} */
  list(type, hasBraces = true) {
    const parts = type.parts.map((part) =>
      part.kind === 'scalar' || this.random.chance(0.6)
        ? this.expression(part, 1)
        : this.list(part, this.random.chance(0.5)),
    );
    const items = parts.map((_, i) => `$${i}`).join(', ');
    return node(hasBraces ? `{${items}}` : items, parts, (...values) => values);
  }

  /** Keeps the result of `++` or `--`, before or after. */
  step() {
    const writable = this.variables.filter(({ isWritable }) => isWritable);
    const place = this.place(({ scalar }) => isInteger(scalar), writable);
    if (!place) return undefined;
    const [symbol, isPrefix] = [this.random.pick(['++', '--']), this.random.chance(0.5)];
    return this.declare(place.type, {
      text: () => (isPrefix ? symbol + place.text() : place.text() + symbol),
      run(scope) {
        const target = place.locate(scope);
        const old = target.get();
        target.set(
          wrapEach(
            place.type,
            zip((x) => x + (symbol === '++' ? 1n : -1n), old),
          ),
        );
        return isPrefix ? target.get() : old;
      },
    });
  }

  /** @param {Type} type @param {Expression} value */
  declare(type, value) {
    const name = this.freshName('v');
    this.variables.push({ name, type, isWritable: true, isLocal: true });
    return simple(`${type.name} ${name} = $0`, [value], (scope) => {
      scope[name] = { value: value.run(scope) };
    });
  }

  assignment() {
    const writable = this.variables.filter(({ isWritable }) => isWritable);
    const place = /** @type {import('./types.js').Place} */ (this.place(() => true, writable));
    const { scalar, kind, parts } = place.type;
    const lanes =
      kind === 'vector' && this.random.chance(0.4)
        ? [...parts.keys()].filter(() => this.random.chance(0.7))
        : [];
    if (this.random.chance(0.5)) lanes.reverse();
    const type = lanes.length > 0 ? vector(scalar, lanes.length) : place.type;
    const value = this.expression(type, 2);
    const isCompound = scalar !== '' && scalar !== 'bool' && !limits[scalar] && this.random.chance(0.5);
    const [symbol, compute] = isCompound
      ? this.random.pick(Object.entries(operatorsOf(scalar)))
      : ['', undefined];
    const letters = lanes.map((lane) => 'xyzw'[lane]).join('');
    return simple(`$0${letters && `.${letters}`} ${symbol}= $1`, [this.read(place), value], (scope) => {
      const target = place.locate(scope);
      let given = value.run(scope);
      const old = target.get();
      const combine = (/** @type {Datum} */ held, /** @type {Datum} */ next) =>
        compute ? wrapEach(type, zip(compute, held, next)) : next;
      if (lanes.length === 0) return target.set(combine(old, given));
      given = [given].flat();
      target.set(
        old.map((/** @type {Datum} */ held, /** @type {number} */ i) =>
          lanes.includes(i) ? combine(held, given[lanes.indexOf(i)]) : held,
        ),
      );
    });
  }

  /** On the thread's own record or shared memory; or, where order cannot matter, on a total that all threads share. */
  atomic() {
    const place = this.place(
      ({ name }) => name === 'int' || name === 'uint',
      [this.globals[2], this.globals[4]],
    );
    const value = this.expression(place?.type ?? uint, 2);
    if (!place) {
      return simple(`InterlockedAdd(Out[${threadCount}], $0)`, [value], (scope) => {
        scope.total.value = wrap('uint', scope.total.value + value.run(scope));
      });
    }
    const [operation, compute] = this.random.pick(Object.entries(atomics));
    const isCompared = operation === 'Exchange' && this.random.chance(0.7);
    const wanted = this.random.chance(0.5) ? this.read(place) : this.expression(place.type, 1);
    const name = this.freshName('v');
    this.variables.push({ name, type: place.type, isWritable: true, isLocal: true });
    return simple(
      `${place.type.name} ${name}; Interlocked${isCompared ? 'CompareExchange($0, $2' : `${operation}($0`}, $1, ${name})`,
      [this.read(place), value, wanted],
      (scope) => {
        const target = place.locate(scope);
        const given = value.run(scope);
        scope[name] = { value: target.get() };
        if (isCompared && wanted.run(scope) !== target.get()) return;
        target.set(wrap(place.type.scalar, compute(target.get(), given)));
      },
    );
  }

  /** @param {Context} context */
  jump({ jumps, result }) {
    if (jumps.length === 0 || this.random.chance(0.2))
      return result ? this.returning(result) : this.assignment();
    const jump = this.random.pick(jumps);
    return simple(jump, [], () => jump);
  }

  /** @param {() => Statement} makeThen @param {() => Statement} [makeElse] @returns {Statement} */
  branch(makeThen, makeElse) {
    const test = this.withCalls(true, () => this.expression(vector('bool'), 2));
    const taken = makeThen();
    const other = this.random.chance(0.5) ? makeElse?.() : undefined;
    return {
      lines: () => [
        `if (${test.text()}) {`,
        ...indent(taken.lines()),
        ...(other ? ['} else {', ...indent(other.lines())] : []),
        '}',
      ],
      run: (scope) => (test.run(scope) ? taken : other)?.run(scope),
    };
  }

  /** Every form counts its own turns. @param {Context} context @returns {Statement} */
  loop(context) {
    const name = this.freshName('i');
    const form = this.random.pick(['for', 'while', 'do']);
    const turns = BigInt(this.random.between(1, 4));
    const extra = this.random.chance(0.3)
      ? this.withCalls(true, () => this.expression(vector('bool'), 2))
      : undefined;
    this.variables.push({ name, type: uint, isWritable: false, isLocal: true });
    const body = this.block({ ...context, jumps: ['break', 'continue'] });
    this.variables.pop();
    return {
      lines() {
        const test = `${name}${form === 'for' ? '' : '++'} < ${turns}u${extra ? ` && ${extra.text()}` : ''}`;
        const inside = indent(body.lines());
        if (form === 'for') return [`for (uint ${name} = 0; ${test}; ${name}++) {`, ...inside, '}'];
        return [
          `uint ${name} = 0;`,
          ...(form === 'do'
            ? ['do {', ...inside, `} while (${test});`]
            : [`while (${test}) {`, ...inside, '}']),
        ];
      },
      run(scope) {
        const counter = { value: 0n };
        scope[name] = counter;
        const goesOn = () =>
          (form === 'for' ? counter.value : counter.value++) < turns && (extra?.run(scope) ?? true);
        for (let isEntered = form === 'do' || goesOn(); isEntered; isEntered = goesOn()) {
          const jump = body.run(scope);
          if (jump === 'break' || jump === 'return') return jump === 'return' ? jump : undefined;
          if (form === 'for') ++counter.value;
        }
        return undefined;
      },
    };
  }

  /** A switch, with fall-through and the default anywhere. @param {Context} context @returns {Statement} */
  choice(context) {
    const selector = node('$0 % 4u', [this.expression(uint, 2)], (value) => Number(value % 4n));
    const labels = ['default', 'case 0', 'case 1', 'case 2'].filter(() => this.random.chance(0.8));
    labels.push(...labels.splice(0, this.random.between(0, 3)));
    /** @type {Context} */
    const inner = {
      ...context,
      jumps: context.jumps.includes('continue') ? ['break', 'continue'] : ['break'],
    };
    const ending = () => (this.random.chance(0.6) ? [simple('break', [], () => 'break')] : []);
    const cases = labels.map(() => sequence([this.block(inner, 0, 2), ...ending()]));
    return {
      lines: () => [
        `switch (${selector.text()}) {`,
        ...indent(cases.flatMap((body, i) => [`${labels[i]}: {`, ...indent(body.lines()), '}'])),
        '}',
      ],
      run(scope) {
        const own = labels.indexOf(`case ${selector.run(scope)}`);
        const first = own < 0 ? labels.indexOf('default') : own;
        const jump = first < 0 ? undefined : sequence(cases.slice(first)).run(scope);
        return jump === 'break' ? undefined : jump;
      },
    };
  }

  source() {
    const [constants, record, , , shared, ...statics] = this.globals;
    const declare = (/** @type {Type} */ { kind, name, parts, isRowMajor }) =>
      kind === 'array'
        ? `typedef ${parts[0].name} ${name}[${parts.length}];`
        : `struct ${name} { ${parts.map((part, i) => `${isRowMajor?.[i] ? 'row_major ' : ''}${part.name} m${i};`).join(' ')} };`;
    return [
      ...this.aggregates.map(declare),
      `ConstantBuffer<${constants.type.name}> Constants;`,
      `StructuredBuffer<${record.type.name}> In;`,
      `RWStructuredBuffer<${record.type.name}> Data;`,
      'RWStructuredBuffer<uint> Out;',
      'ByteAddressBuffer Raw;',
      'RWByteAddressBuffer RawOut;',
      `groupshared ${shared.type.name} Shared[${threadCount}];`,
      `static const ${shared.type.name} kShared[] = {${shared.values.map((value) => literal(shared.type, value)).join(', ')}};`,
      'static uint id;',
      'static uint hash = 0;',
      ...statics.map(
        ({ type, name, values }) => `static ${type.name} ${name} = ${literal(type, values[0])};`,
      ),
      ...sequence(this.definitions).lines(),
      `[shader("compute")] [numthreads(${threadCount}, 1, 1)]`,
      'void main(uint3 thread : SV_DispatchThreadID) {',
      ...indent([
        'id = thread.x;',
        'Shared[id] = kShared[id];',
        ...this.main.lines(),
        ...this.rawCopy.lines(),
        'GroupMemoryBarrierWithGroupSync();',
        ...this.afterBarrier.lines(),
        'Out[id] = hash;',
      ]),
      '}\n',
    ].join('\n');
  }

  /** The scalars in each buffer before the shader runs, and in the writable ones after. */
  buffers() {
    const [constants, input, data, raw, shared] = this.globals;
    const total = { value: 0n };
    const threads = Array.from({ length: threadCount }, (_, id) => {
      /** @type {Scope} */
      const globals = { hash: { value: 0n }, total, copy: { value: input.values[id] } };
      globals.globals = { value: globals };
      for (const { name, values } of this.globals)
        globals[name] = { value: values[/\bid\b/.test(name) ? id : 0] };
      sequence([this.main, this.rawCopy]).run(Object.create(globals));
      return globals;
    });
    for (const [id, thread] of threads.entries()) {
      thread[neighbourName] = threads[(id + 1) % threadCount][shared.name];
      this.afterBarrier.run(thread);
    }
    const pack = (/** @type {Type} */ type, /** @type {Datum[]} */ values) =>
      values.reduce((packer, value) => packer.add(type, value), new Packer(false)).values;
    const rows = new Packer(true).add(constants.type, constants.values[0]);
    rows.align(16);
    return {
      before: {
        Constants: rows.values,
        In: pack(input.type, input.values),
        Data: pack(data.type, data.values),
        Raw: pack(raw.type, raw.values),
        RawOut: pack(input.type, input.values),
        Out: pack(uint, Array(threadCount + 1).fill(0n)),
      },
      after: {
        Data: pack(
          data.type,
          threads.map((thread) => thread[data.name].value),
        ),
        RawOut: pack(
          data.type,
          threads.map(({ copy }) => copy.value),
        ),
        Out: pack(uint, [...threads.map(({ hash }) => hash.value), total.value]),
      },
    };
  }
}
