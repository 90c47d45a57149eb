// Reads the declarations of an MSL file, and checks the rules about them that clang cannot know.

/** A parameter or a member. @typedef {{ type: string, name: string, length: number, attributes: Record<string, string> }} Variable */
/** `inputs` and `outputs` are what the attributes describe: members in place of their structs, with `path` leading to each.
 * @typedef {Variable & { path: string }} Leaf
 * @typedef {{ stage: string, name: string, result: string, prefix: string, parameters: Variable[], inputs: Leaf[], outputs: Leaf[] }} Entry
 */

const id = /^u(int|short)$/;
const grid = /^u(int|short)[23]?$/;
const number = /^(u?int|u?short|half|float)[234]?$/;
const layer = /^u(int|short|char)$/;
const lanes = { thread_index_in_simdgroup: id, threads_per_simdgroup: id, thread_index_in_quadgroup: id };
const resources = {
  buffer: /\b(device|constant)\b.*[&*]$/,
  texture: /^(const )?(array<)?(texture|depth)\w+</,
  sampler: /^(const )?(array<)?sampler\b/,
};

/** The types that each attribute takes, by stage and direction: tables 5.2 to 5.8 of the specification.
 * @type {Record<string, Record<string, RegExp>>}
 */
const attributeTypes = {
  'vertex input': {
    ...resources,
    attribute: number,
    vertex_id: id,
    instance_id: id,
    base_vertex: id,
    base_instance: id,
    amplification_id: id,
  },
  'vertex output': {
    user: number,
    position: /^float4$/,
    clip_distance: /^float$/,
    point_size: /^float$/,
    render_target_array_index: layer,
    viewport_array_index: layer,
  },
  'fragment input': {
    ...resources,
    ...lanes,
    user: number,
    color: number,
    position: /^float4$/,
    front_facing: /^bool$/,
    point_coord: /^float2$/,
    sample_id: /^uint$/,
    sample_mask: /^uint$/,
    primitive_id: /^uint$/,
    barycentric_coord: /^float[23]?$/,
    amplification_id: id,
    render_target_array_index: layer,
    viewport_array_index: /^uint$/,
  },
  'fragment output': { color: number, depth: /^float$/, sample_mask: /^uint$/, stencil: /^uint$/ },
  'kernel input': {
    ...resources,
    ...lanes,
    threadgroup: /^threadgroup\b/,
    thread_position_in_grid: grid,
    threadgroup_position_in_grid: grid,
    thread_position_in_threadgroup: grid,
    threads_per_threadgroup: grid,
    threads_per_grid: grid,
    threadgroups_per_grid: grid,
    thread_index_in_threadgroup: id,
    simdgroup_index_in_threadgroup: id,
    simdgroups_per_threadgroup: id,
  },
};

/** The attributes that qualify another, and those that they may qualify. @type {[RegExp, string[]][]} */
const modifiers = [
  [/^(flat|(center|centroid|sample)(_no)?_perspective)$/, ['user', 'barycentric_coord']],
  [/^invariant$/, ['position']],
  [/^index$/, ['color']],
];

/** @type {Record<string, number>} */
const limits = { buffer: 31, texture: 128, sampler: 16, attribute: 31, color: 8 };
const addressSpace = /\b(device|constant|thread|threadgroup)\b/;

/** @param {string} code */
export const withoutComments = (code) =>
  code.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(\\.|[^"\\])*"|^\s*#.*/gm, '');

/** Splits at the separators that no bracket encloses. @param {string} text @param {string} separator */
function splitOutside(text, separator) {
  const parts = [''];
  let depth = 0;
  for (const c of text) {
    depth += '(<[{'.includes(c) ? 1 : ')>]}'.includes(c) ? -1 : 0;
    if (c === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += c;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** @param {string} text @returns {Variable} */
function parseVariable(text) {
  const listed = Array.from(text.matchAll(/\[\[(.*?)\]\]/gs), ([, list]) => splitOutside(list, ',')).flat();
  const attributes = Object.fromEntries(
    listed.map((each) => each.split(/\s*[()]\s*/)).map(([name, value = '']) => [name, value]),
  );
  const [, type = '', name = '', length = 0] =
    /^(.*?)\s*(\w+)\s*(?:\[(\d+)\])?$/s.exec(text.replace(/\[\[.*?\]\]/gs, '').trim()) ?? [];
  return { type, name, length: Number(length), attributes };
}

/** The attribute that says what a variable is. @param {Variable} variable */
export const roleOf = ({ attributes }) =>
  Object.keys(attributes).find((name) => !modifiers.some(([pattern]) => pattern.test(name))) ?? 'user';

/** The number of components or elements. @param {Variable} variable */
export const widthOf = ({ type, length }) => length || Number(/(\d+)>?$/.exec(type)?.[1] ?? 1);

/** @param {string} code @returns {Entry[]} */
export function parseEntries(code) {
  const text = withoutComments(code).replace(/\btypedef\s+struct\s*(\{[^{}]*\})\s*(\w+)/g, 'struct $2 $1');
  const structs = new Map(
    Array.from(text.matchAll(/\bstruct (\w+)\s*\{([^{}]*)\}/g), ([, name, body]) => [name, body]),
  );
  const membersOf = (/** @type {string} */ type, /** @type {string} */ base) =>
    splitOutside(structs.get(type.replace(/^const /, '')) ?? '', ';')
      .map(parseVariable)
      .map((member) => ({ ...member, path: `${base}.${member.name}` }));

  const heads = text.matchAll(
    /((?:\[\[[^\]]*\]\]\s*)*)\b(kernel|vertex|fragment)\s+(\w+)\s+(\w+)\s*\(([^{;]*)\)\s*\{/g,
  );
  return Array.from(heads, ([, prefix, stage, result, name, list]) => {
    const parameters = splitOutside(list, ',').map(parseVariable);
    const inputs = parameters.flatMap((each, i) =>
      'stage_in' in each.attributes ? membersOf(each.type, `in${i}`) : [{ ...each, path: `in${i}` }],
    );
    /** @type {Record<string, string>} */
    const attributes = stage === 'vertex' ? { position: '' } : { color: '0' };
    const bare = result === 'void' ? [] : [{ type: result, name, length: 0, attributes, path: 'out' }];
    return {
      stage,
      name,
      result,
      prefix,
      parameters,
      inputs,
      outputs: structs.has(result) ? membersOf(result, 'out') : bare,
    };
  });
}

/** @param {Leaf[]} leaves @param {string} place */
function* checkAttributes(leaves, place) {
  const taken = new Set();
  for (const leaf of leaves) {
    const role = roleOf(leaf);
    const { name, type, attributes, path } = leaf;
    const isMember = path.includes('.');
    if (!attributeTypes[place]?.[role]?.test(type))
      yield `'${type} ${name}' cannot be [[${role}]] as a ${place}`;
    if (
      place.endsWith('input') &&
      (['attribute', 'user'].includes(role) ? !isMember : isMember && place !== 'fragment input')
    ) {
      yield `'${name}' is on the wrong side of [[stage_in]]`;
    }
    for (const other of Object.keys(attributes).filter((each) => each !== role)) {
      const isAllowed = modifiers.some(([pattern, roles]) => pattern.test(other) && roles.includes(role));
      if (!isAllowed || (other === 'invariant' && place !== 'vertex output'))
        yield `'${name}' cannot be both [[${role}]] and [[${other}]]`;
    }
    if (
      role === 'user' &&
      /int|short/.test(type) &&
      Object.keys(attributes).some((each) => each.endsWith('perspective'))
    ) {
      yield `the integer '${name}' must be flat`;
    }
    if (
      role === 'barycentric_coord' &&
      Object.keys(attributes).some((each) => /^(flat|centroid|sample)/.test(each))
    )
      yield `'${name}' can be sampled only at the center`;
    const blendsWith = (/** @type {Leaf} */ other) => other.attributes.color === attributes.color;
    if (role === 'color' && leaves.some((other) => blendsWith(other) && other.type !== type))
      yield `'${name}' must have the type of its attachment's other color`;
    if (role === 'depth' && !/^(any|greater|less)$/.test(attributes.depth))
      yield `'${name}' has no such depth condition`;
    const count =
      type.includes('array<') && role in resources && !/[&*]$/.test(type) && /^(const )?array</.test(type)
        ? widthOf(leaf)
        : 1;
    if (Number(attributes[role]) + count > limits[role]) yield `'${name}' is past the last ${role}`;
    for (let i = 0; i < count; ++i) {
      const key = `${role} ${count > 1 ? Number(attributes[role]) + i : (attributes[role] ?? name)} ${attributes.index ?? 0}`;
      if (taken.has(key)) yield `'${name}' repeats [[${role}]]`;
      taken.add(key);
    }
  }
}

/** @param {Entry} entry */
function* checkEntry({ stage, name, result, prefix, parameters, inputs, outputs }) {
  yield* checkAttributes(inputs, `${stage} input`);
  yield* checkAttributes(outputs, `${stage} output`);
  const gives = (/** @type {string} */ role) => outputs.some((each) => roleOf(each) === role);
  if (name === 'main') yield "no function may be called 'main'";
  if (parameters.filter((each) => 'stage_in' in each.attributes).length > 1)
    yield `'${name}' has two [[stage_in]]s`;
  if (
    parameters.some(
      (each, i) => 'stage_in' in each.attributes && !inputs.some(({ path }) => path.startsWith(`in${i}.`)),
    )
  )
    yield `'${name}' has an empty [[stage_in]]`;
  const onGrid = inputs.filter((each) => attributeTypes['kernel input'][roleOf(each)] === grid);
  if (new Set(onGrid.map(widthOf)).size > 1)
    yield `the grid positions and sizes of '${name}' differ in width`;
  if (stage === 'vertex' && result !== 'void' && !gives('position'))
    yield `'${name}' returns no [[position]]`;
  if (
    prefix.includes('early_fragment_tests') &&
    (stage !== 'fragment' || gives('depth') || gives('stencil'))
  ) {
    yield `'${name}' cannot have [[early_fragment_tests]]`;
  }
}

/** Section 4: every pointer, reference and program-scope variable names its address space. @param {string} text */
function* checkAddressSpaces(text) {
  const builtIn = '(?:packed_|atomic_)?(?:bool|u?char|u?short|u?int|u?long|half|float)(?:[234](?:x[234])?)?';
  const structs = Array.from(text.matchAll(/\bstruct (\w+)/g), ([, name]) => name);
  const types = [
    builtIn,
    'auto',
    '(?:array|texture\\w+|depth\\w+)<(?:(?!>\\s*\\w)[^;(){}])*?>',
    ...structs,
  ].join('|');
  for (const [declaration, qualifiers] of text.matchAll(
    new RegExp(`[(,;{}]\\s*((?:[\\w]+(?:\\(device\\))?\\s+)*?)(?:${types})\\s*[&*]\\s*\\w+\\s*[,)=;[]`, 'g'),
  )) {
    if (!addressSpace.test(qualifiers) && !/\breturn\b/.test(qualifiers))
      yield `'${declaration.slice(1, -1).trim()}' has no address space`;
  }
  let outline = text;
  for (let before = ''; before !== outline; ) {
    before = outline;
    outline = outline.replace(/\{[^{}]*\}/g, '@');
  }
  for (const statement of outline.split(/;|\)\s*@/)) {
    const isVariable =
      /^\s*(?!\s|struct|class|union|enum|using|typedef|template|namespace)[\w\s<>,:]+\s\w+\s*(=|\[|@|$)/.test(
        statement,
      );
    if (isVariable && !/\b(constant|constexpr)\b/.test(statement))
      yield `'${statement.trim()}' is at program scope, and is not constant`;
  }
}

/** Sections 6.10, 6.11 and 6.13: the stages that may reach each function. @type {[RegExp, string[]][]} */
const stagesOfFunctions = [
  [
    /^(dfd[xy]|fwidth|discard_fragment|(simd|quad)_is_helper_thread|calculate_(un)?clamped_lod)$/,
    ['fragment'],
  ],
  [/^((threadgroup|simdgroup)_barrier|(simd|quad)_\w+)$/, ['fragment', 'kernel']],
];

/** The names that each function calls, by its own. Overloads are pooled. @param {string} text */
function callsByFunction(text) {
  /** @type {Map<string, string[]>} */
  const calls = new Map();
  for (const definition of splitOutside(text.replace(/[<>]/g, ' ').replace(/\}/g, '};'), ';')) {
    const [name, ...called] = Array.from(
      definition.replace(/\[\[.*?\]\]/gs, '').matchAll(/(\w+)\s*\(/g),
      ([, word]) => word,
    );
    calls.set(name, [...(calls.get(name) ?? []), ...called]);
  }
  return calls;
}

/** @param {Entry} entry @param {Map<string, string[]>} calls */
function* checkCalls({ stage, name }, calls) {
  const reached = new Set([name]);
  for (const caller of reached) {
    for (const callee of calls.get(caller) ?? []) reached.add(callee);
    const stages = stagesOfFunctions.find(([pattern]) => pattern.test(caller))?.[1];
    if (stages && !calls.has(caller) && !stages.includes(stage))
      yield `a ${stage} function cannot call '${caller}'`;
  }
}

/** Section 2.9. @param {string} text */
function* checkTextureLocals(text) {
  for (const [, name] of text.matchAll(
    /[;{}]\s*texture\w+<[^;(){}]*access::(?:read_)?write[^;(){}]*>\s*(\w+)\s*=/g,
  ))
    yield `the local texture '${name}' cannot be writable`;
}

/** The complaints. @param {string} code */
export function checkDeclarations(code) {
  const text = withoutComments(code);
  const calls = callsByFunction(text);
  return [
    ...checkAddressSpaces(text),
    ...checkTextureLocals(text),
    ...parseEntries(code).flatMap((entry) => [...checkEntry(entry), ...checkCalls(entry, calls)]),
  ];
}
