// Reads the directives in a case's comments; tests/README.md lists them.
/** @import { Case, Draw, Resource, Scene, TextureShape } from './types.js' */
import { samplerResources } from './sampler.mjs';
import { encode, parseValues } from './values.mjs';

const diagnosticPattern = /^(error|warning|note)(?:\(([\w-]+)\))?(?:@([+-]\d+|any))?$/;
const textCheckPattern = /^([\w-]+) (contains|lacks|matches)$/;

/** @param {string} text */
export const splitWords = (text) => text.split(/\s+/).filter(Boolean);

/** Whether `name` is the target itself or its family. @param {string} name @param {string} target */
export const namesTarget = (name, target) => target === name || target.startsWith(`${name}-`);

/** `texcoord` is `TEXCOORD0`. @param {string} semantic */
export const canonicalSemantic = (semantic) => semantic.toUpperCase().replace(/\D$/, '$&0');

/** Separates `key=value` words from the rest. @param {string[]} words */
function splitOptions(words) {
  const pairs = words.filter((word) => word.includes('=')).map((word) => word.split('='));
  return { options: Object.fromEntries(pairs), rest: words.filter((word) => !word.includes('=')) };
}

/** @param {string[]} numbers @returns {[number, number, number]} */
function toExtent(numbers) {
  const [x = 1, y = 1, z = 1] = numbers.map(Number);
  if (![x, y, z].every(Number.isInteger)) throw new Error(`'${numbers}' is not a size`);
  return [x, y, z];
}

/** @param {string[]} words @returns {Resource} */
function parseTexture(words) {
  const { options, rest } = splitOptions(words);
  const [format, size, ...values] = rest;
  const texture = /** @type {TextureShape} */ ({
    format,
    size: toExtent(size.split('x')),
    mips: Number(options.mips ?? 1),
    samples: Number(options.samples ?? 1),
  });
  return { texture, bytes: encode(parseValues(values)) };
}

/** @param {string[]} words */
function parseSampler(words) {
  const { options, rest } = splitOptions(words);
  const isFilter = (/** @type {string} */ word) => word === 'linear' || word === 'nearest';
  const filter = rest.find(isFilter) ?? 'nearest';
  const address = rest.find((word) => !isFilter(word)) ?? 'clamp-to-edge';
  return { min: filter, mag: filter, mip: filter, address, ...options };
}

/** The words of the directives that describe a run, by directive and then by name. */
class SceneWords {
  /** @type {Record<string, Record<string, string[]>>} */
  #words = {
    buffer: {},
    texture: {},
    sampler: {},
    override: {},
    vertex: {},
    expect: {},
    dispatch: {},
    draw: {},
  };

  /** Ignores a comment that is no such directive. @param {string} head @param {string} text */
  add(head, text) {
    const [directive, name = '', extra] = splitWords(head);
    const takesName = directive !== 'dispatch' && directive !== 'draw';
    if (!Object.hasOwn(this.#words, directive) || extra || takesName !== Boolean(name)) return;
    const key = name === 'SV_Target' ? 'SV_Target0' : name;
    this.#words[directive][key] ??= [];
    this.#words[directive][key].push(...splitWords(text.replaceAll(',', ' ')));
  }

  /** @template T @param {string} directive @param {(words: string[]) => T} parse */
  each(directive, parse) {
    return Object.fromEntries(
      Object.entries(this.#words[directive]).map(([name, words]) => [name, parse(words)]),
    );
  }
}

/** @param {SceneWords} words @param {Scene} scene */
function addDraw(words, scene) {
  const line = words.each('draw', splitOptions)[''];
  if (!line) return;
  const attributes = Object.entries(words.each('vertex', (values) => encode(parseValues(values))));
  scene.draw = /** @type {Draw} */ ({
    vertices: Number(line.options.vertices ?? 3),
    instances: Number(line.options.instances ?? 1),
    firstVertex: Number(line.options.firstVertex ?? 0),
    firstInstance: Number(line.options.firstInstance ?? 0),
    samples: Number(line.options.samples ?? 1),
    topology: line.options.topology ?? 'triangle-list',
    frontFace: 'cw',
    attributes: Object.fromEntries(attributes.map(([name, bytes]) => [canonicalSemantic(name), bytes])),
  });
  const targets = scene.readBack.filter((name) => name.startsWith('SV_'));
  for (const name of targets.length ? targets : ['SV_Target0']) {
    const format = name === 'SV_Depth' ? 'depth32float' : 'rgba32float';
    scene.resources[name] ??= parseTexture([format, line.rest[0] ?? '1']);
  }
}

/** @param {SceneWords} words @param {Case['expected']} expected */
function buildScene(words, expected) {
  /** @type {Scene} */
  const scene = {
    resources: {
      ...words.each('buffer', (values) => ({ bytes: encode(parseValues(values)) })),
      ...words.each('texture', parseTexture),
    },
    overrides: words.each('override', ([value]) => Number(value)),
    dispatch: words.each('dispatch', toExtent)[''] ?? [1, 1, 1],
    readBack: Object.keys(expected),
  };
  for (const [name, settings] of Object.entries(words.each('sampler', parseSampler)))
    Object.assign(scene.resources, samplerResources(name, settings));
  addDraw(words, scene);
  for (const [name, values] of Object.entries(expected)) {
    if (values.length === 0) throw new Error(`'expect ${name}' has no values`);
    scene.resources[name] ??= { bytes: new Uint8Array(encode(values).length) };
  }
  if (scene.readBack.length > 0) return scene;
  if (Object.keys(scene.resources).length > 0) throw new Error('the case has inputs but expects nothing');
  return undefined;
}

/** @param {string} path @param {string} source @returns {Case} */
export function parseCase(path, source) {
  /** @type {Case} */
  const test = {
    path,
    source,
    flags: [],
    variants: [],
    targets: [],
    except: [],
    diagnostics: [],
    textChecks: [],
    reflectionChecks: [],
    expected: {},
  };
  const sceneWords = new SceneWords();
  for (const [index, line] of source.split('\n').entries()) {
    for (const [, head, text] of line.trimEnd().matchAll(/\/\/ ([^:/]+): *(.*?)(?= +\/\/ [a-z][^:/]*:|$)/g)) {
      const diagnostic = diagnosticPattern.exec(head);
      const textCheck = textCheckPattern.exec(head);
      if (diagnostic) {
        const [, severity, target, where = 0] = diagnostic;
        const place = where === 'any' ? {} : { file: path, line: index + 1 + Number(where) };
        test.diagnostics.push({ severity, target, text, ...place });
      } else if (textCheck) {
        test.textChecks.push({ subject: textCheck[1], verb: textCheck[2], text });
      } else if (head === 'flags' || head === 'targets' || head === 'except') {
        test[head].push(...splitWords(text));
      } else if (head === 'variant') {
        test.variants.push(splitWords(text));
      } else if (/^reflection \S+$/.test(head)) {
        test.reflectionChecks.push({ path: splitWords(head)[1], expected: JSON.parse(text) });
      } else {
        sceneWords.add(head, text);
      }
    }
  }
  const namesEntryPoint = /\[shader\(/.test(source) || test.flags.some((flag) => flag.startsWith('-T'));
  if (!namesEntryPoint) test.flags.unshift('-T', 'cs_6_8');
  test.expected = sceneWords.each('expect', parseValues);
  test.scene = buildScene(sceneWords, test.expected);
  return test;
}

/** Whether the target has compute shaders and storage buffers of its own. @param {string} target */
export const runsCompute = (target) => target !== 'glsl-es300' && target !== 'glsl-330';
