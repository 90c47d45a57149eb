// Makes a case from a seed: one random struct, read from and written to every kind of buffer.
// The offsets are worked out here, from the packing rules alone, so that they check the compiler's.

/**
 * @typedef {{ hlsl: string, code: string, size: number }} Scalar
 * @typedef {{ kind: 'numeric', scalar: Scalar, rows: number, columns: number, order: string }} Numeric
 *   A scalar or vector has no rows.
 * @typedef {{ kind: 'array', element: Type, count: number }} ArrayType
 * @typedef {{ kind: 'struct', name: string, members: Type[] }} Struct
 * @typedef {Numeric | ArrayType | Struct} Type
 * @typedef {'rows' | 'tight' | 'push'} Packing
 * @typedef {{ steps: (string | number)[], scalar: Scalar, offset: number }} Leaf
 * @typedef {{ size: number, alignment: number, leaves: Leaf[] }} Packed
 */

/** @type {Scalar[]} */
const words = ['float f32', 'float f32', 'int i32', 'uint u32', 'bool u32'].map(parseScalar);
const narrow = ['half f16', 'int16_t i16', 'uint16_t u16'].map(parseScalar);
const wide = ['double f64', 'int64_t i64', 'uint64_t u64'].map(parseScalar);
const mixtures = [words, [...words, ...narrow], [...words, ...wide], [...narrow, ...wide], words, narrow];
const maxLeaves = 32;

/** @param {string} text */
function parseScalar(text) {
  const [hlsl, code] = text.split(' ');
  return { hlsl, code, size: Number(code.slice(1)) / 8 };
}

/** @param {number} value @param {number} multiple */
const roundUp = (value, multiple) => Math.ceil(value / multiple) * multiple;

/** @param {Packed} part @param {number} offset @param {(string | number)[]} steps */
const moved = (part, offset, steps) =>
  part.leaves.map((leaf) => ({ ...leaf, steps: [...steps, ...leaf.steps], offset: leaf.offset + offset }));

/** @param {Packed} part @param {number} count @param {Packing} packing @returns {Packed} */
function repeat(part, count, packing) {
  const alignment = packing === 'rows' ? 16 : part.alignment;
  const stride = roundUp(part.size, alignment);
  const leaves = Array.from({ length: count }, (_, i) => moved(part, i * stride, [i])).flat();
  return { size: packing === 'rows' ? stride * (count - 1) + part.size : stride * count, alignment, leaves };
}

/** @param {Scalar} scalar @param {number} width @param {Packing} packing @returns {Packed} */
function packVector(scalar, width, packing) {
  const one = { size: scalar.size, alignment: scalar.size, leaves: [{ steps: [], scalar, offset: 0 }] };
  const alignment = scalar.size * (packing !== 'push' ? 1 : width === 3 ? 4 : width);
  return { ...repeat(one, width, 'tight'), alignment };
}

/** @param {Numeric} type @param {Packing} packing @returns {Packed} */
function packNumeric({ scalar, rows, columns, order }, packing) {
  if (rows > 1 && order === 'row_major' && (columns > 1 || packing === 'rows'))
    return repeat(packVector(scalar, columns, packing), rows, packing);
  if (columns > 1 && order === 'column_major' && (rows > 1 || packing === 'rows')) {
    const packed = repeat(packVector(scalar, rows, packing), columns, packing);
    return { ...packed, leaves: packed.leaves.map((leaf) => ({ ...leaf, steps: leaf.steps.toReversed() })) };
  }
  const packed = packVector(scalar, Math.max(rows, 1) * columns, packing);
  /** @param {number} i */
  const stepsTo = (i) => (rows > 0 ? [Math.floor(i / columns), i % columns] : columns > 1 ? [i] : []);
  return { ...packed, leaves: packed.leaves.map((leaf, i) => ({ ...leaf, steps: stepsTo(i) })) };
}

/** @param {Type} type @param {Packing} packing @returns {Packed} */
function pack(type, packing) {
  if (type.kind === 'numeric') return packNumeric(type, packing);
  if (type.kind === 'array') return repeat(pack(type.element, packing), type.count, packing);
  /** @type {Packed} */
  const whole = { size: 0, alignment: packing === 'rows' ? 16 : 1, leaves: [] };
  for (const [i, member] of type.members.entries()) {
    const part = pack(member, packing);
    const isVector = member.kind === 'numeric' && (member.rows <= 1 || member.columns === 1);
    let offset = roundUp(whole.size, isVector && packing === 'push' ? member.scalar.size : part.alignment);
    if (isVector && packing !== 'tight' && (offset % 16) + part.size > 16) offset = roundUp(offset, 16);
    whole.leaves.push(...moved(part, offset, [`.m${i}`]));
    whole.size = offset + part.size;
    whole.alignment = Math.max(whole.alignment, part.alignment);
  }
  return packing === 'rows' ? whole : { ...whole, size: roundUp(whole.size, whole.alignment) };
}

class Generator {
  /** @type {string[]} */
  declarations = [];

  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b9);
    this.scalars = mixtures[seed % mixtures.length];
  }

  /** From 0 up to `count`. @param {number} count */
  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * count);
  }

  /** @param {number} depth @returns {Type} */
  type(depth) {
    const choice = this.below(depth < 3 ? 10 : 6);
    if (choice >= 8) return this.struct(depth + 1);
    if (choice >= 6)
      return { kind: 'array', element: this.type(depth + 1), count: [1, 2, 2, 3, 5][this.below(5)] };
    const scalar = this.scalars[this.below(this.scalars.length)];
    const rows = choice === 5 ? 1 + this.below(4) : 0;
    const order = rows === 0 ? '' : ['row_major', 'column_major'][this.below(2)];
    return { kind: 'numeric', scalar, rows, columns: choice < 2 ? 1 : 1 + this.below(4), order };
  }

  /** @param {number} depth @returns {Struct} */
  struct(depth) {
    const members = Array.from({ length: depth === 0 ? 4 + this.below(4) : 1 + this.below(3) }, () =>
      this.type(depth),
    );
    const name = `S${this.declarations.length}`;
    this.declarations.push(
      `struct ${name} { ${members.map((type, i) => declare(type, `m${i}`)).join(' ')} };`,
    );
    return { kind: 'struct', name, members };
  }

  /** Some of the indices are known only at run time. @param {Leaf} leaf */
  path({ steps }) {
    return steps
      .map((step) => (typeof step === 'string' ? step : `[${this.below(2) ? 'zero + ' : ''}${step}]`))
      .join('');
  }
}

/** @param {Type} type @param {string} name @returns {string} */
function declare(type, name) {
  if (type.kind === 'array') return declare(type.element, `${name}[${type.count}]`);
  if (type.kind === 'struct') return `${type.name} ${name};`;
  const shape = type.rows ? `${type.rows}x${type.columns}` : type.columns > 1 ? type.columns : '';
  return `${type.order} ${type.scalar.hlsl}${shape} ${name};`.trim();
}

/** A compute case, a drawing case that only reads, and each scalar's place in the buffers that hold one struct.
 * @param {number} seed */
export function randomLayoutCase(seed) {
  const generator = new Generator(seed);
  let root = generator.struct(0);
  while (pack(root, 'tight').leaves.length > maxLeaves) {
    generator.declarations = [];
    root = generator.struct(0);
  }
  const tight = pack(root, 'tight');
  const numbers = new Map(tight.leaves.map((leaf, i) => [leaf.steps.join(), i + 2]));

  /** A 64-bit integer has its number in both halves. A true bool is 1 only once a shader has had it.
   * @param {Leaf} leaf @param {boolean} isUpload */
  const storedValue = ({ steps, scalar }, isUpload) => {
    const number = numbers.get(steps.join()) ?? NaN;
    if (scalar.hlsl === 'bool') return number % 2 && (isUpload ? number : 1);
    return /int64/.test(scalar.hlsl) ? number * (2 ** 32 + 1) : number;
  };
  /** @param {Packed} packed @param {boolean} isUpload */
  const bytes = ({ size, leaves }, isUpload) => {
    const gap = (/** @type {number} */ length) =>
      length > 0 ? `u8 ${length}*${isUpload ? 0xee : '_'} ` : '';
    let end = 0;
    const text = leaves
      .toSorted((a, b) => a.offset - b.offset)
      .map((leaf) => {
        const before = gap(leaf.offset - end);
        end = leaf.offset + leaf.scalar.size;
        return `${before}${leaf.scalar.code} ${storedValue(leaf, isUpload)} `;
      });
    return text.join('') + gap(size - end);
  };
  const untouched = (/** @type {number} */ size) => `u8 ${size}*0xee `;

  /** Some words are written by atomics, which changes the types around them.
   * @param {string} whole @param {Leaf} leaf */
  const write = (whole, leaf) => {
    const { hlsl, size } = leaf.scalar;
    const place = whole + generator.path(leaf);
    const value = `(${hlsl})${storedValue(leaf, false)}${size === 8 ? 'ull' : ''}`;
    const isAtomic = size === 4 && hlsl !== 'bool' && generator.below(6) === 0;
    return isAtomic
      ? `  { ${hlsl} old; InterlockedExchange(${place}, ${value}, old); }`
      : `  ${place} = ${value};`;
  };

  const S = root.name;
  const rawOffset = tight.alignment * 3;
  const readOnly = ['Constants', 'Table', 'Pushed', 'Elements[zero + 1]', 'fromRaw'];
  const sources = [...readOnly, 'Changed[zero]', 'staged'];
  /** Each scalar, from one of the buffers. @param {string[]} from */
  const reads = (from) =>
    tight.leaves.map((leaf, i) => `(uint)${from[(i + seed) % from.length]}${generator.path(leaf)}`);
  const results = tight.leaves.map((leaf) => storedValue(leaf, false) % 2 ** 32);
  const last = sources.length + 1;
  const rawSize = roundUp(rawOffset + tight.size + 4, 4);
  const copiesSize = roundUp(tight.size * (last + 1), 4);
  const inputs = `// flags: -enable-16bit-types${seed % 5 === 0 ? '' : ' --bounds unchecked'}
${generator.declarations.join('\n')}
ConstantBuffer<${S}> Constants;     // buffer Constants: ${bytes(pack(root, 'rows'), true)}
TextureBuffer<${S}> Table;          // buffer Table: ${bytes(pack(root, 'rows'), true)}${untouched(16)}
[[vk::push_constant]] ${S} Pushed;  // buffer Pushed: ${bytes(pack(root, 'push'), true)}
StructuredBuffer<${S}> Elements;    // buffer Elements: ${untouched(tight.size)}${bytes(tight, true)}
ByteAddressBuffer Raw;              // buffer Raw: ${untouched(rawOffset)}${bytes(tight, true)}`;

  const computing = `${inputs}
RWStructuredBuffer<${S}> Changed;   // buffer Changed: ${bytes(tight, true)}
RWByteAddressBuffer RawCopy;        // buffer RawCopy: ${untouched(rawSize)}
RWStructuredBuffer<${S}> Copies;    // buffer Copies: ${untouched(copiesSize)}
RWStructuredBuffer<uint> Numbers;
groupshared ${S} staged;
// expect RawCopy: ${untouched(rawOffset)}${bytes(tight, false)}${untouched(4)}
// expect Copies: ${bytes(tight, false).repeat(last)}${untouched(tight.size)}
// expect Numbers: u32 ${results.join(' ')}

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  ${S} fromRaw = Raw.Load<${S}>(zero + ${rawOffset});
  RawCopy.Store<${S}>(zero + ${rawOffset}, fromRaw);
  staged = fromRaw;
${tight.leaves
  .filter((_, i) => i % 3 === 0)
  .map((leaf) => write('staged', leaf))
  .join('\n')}
${sources.map((source, i) => `  Copies[zero + ${i}] = ${source};`).join('\n')}
${tight.leaves.map((leaf) => write(`Copies[zero + ${last - 1}]`, leaf)).join('\n')}
${reads(sources)
  .map((read, i) => `  Numbers[${i}] = ${read};`)
  .join('\n')}
}
`;

  const drawing = `${inputs}
#include "fullscreen.hlsli"
// draw: ${results.length}x1
// expect SV_Target: f32 ${results.map((result) => `4*${result}`).join(' ')}

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  uint zero = position.y;
  ${S} fromRaw = Raw.Load<${S}>(zero + ${rawOffset});
  uint numbers[] = {${reads(readOnly).join(',\n    ')}};
  return numbers[uint(position.x)];
}
`;
  const leaves = {
    Constants: pack(root, 'rows').leaves,
    Pushed: pack(root, 'push').leaves,
    Elements: tight.leaves,
  };
  return { computing, drawing, leaves };
}
