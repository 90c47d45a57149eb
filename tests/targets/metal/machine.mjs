// Binds a scene's resources as reflection says, and calls entry points as their attributes say.
/** @import { Json, Program, Scene, TextureShape } from '../../harness/types.js' */
/** @import { Entry, Leaf } from './declarations.mjs' */
import { Buffer } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { resourceName } from '../../harness/scene.mjs';
import { parseEntries, roleOf, widthOf } from './declarations.mjs';
import { fromBlock, samplerBlock, texelSize, toBlock } from './texels.mjs';
import { adapt, host, withLibrary } from './toolchain.mjs';

/** One thread's inputs, or its outputs: the components of each, by `keyOf`. @typedef {Record<string, number[]>} Values */

const tables = ['buffer', 'texture', 'sampler'];
const timeLimit = 120_000;
const isResource = (/** @type {Leaf} */ leaf) => tables.includes(roleOf(leaf));
export const isReal = (/** @type {Leaf} */ leaf) => /float|half/.test(leaf.type);

/** `position`, `user TEXCOORD0` or `color 1`. @param {Leaf} leaf */
export function keyOf(leaf) {
  const role = roleOf(leaf);
  const key = ['user', 'attribute', 'color'].includes(role) ? `${role} ${leaf.attributes[role]}` : role;
  return leaf.attributes.index === '1' ? `${key} second` : key;
}

/** The host's memory. Block 1 holds the threads' records. */
export class Memory {
  /** @type {Uint8Array[]} */
  blocks = [new Uint8Array(), new Uint8Array()];
  /** @type {Map<string, { block: number, format?: string }>} */
  #named = new Map();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @param {Uint8Array} bytes */
  add(bytes) {
    return this.blocks.push(bytes) - 1;
  }

  /** The number of a resource's block, or zero if the scene lacks it. @param {string} name @param {Json} slot Its `msl` part. @param {boolean} [isConstant] */
  bind(name, slot, isConstant) {
    const resource = this.scene.resources[name];
    if (resource && !this.#named.has(name)) {
      const { bytes, sampler } = resource;
      const texels = /** @type {TextureShape} */ (
        slot.type?.startsWith('texture_buffer')
          ? { format: slot.format, size: [bytes.length / texelSize(slot.format), 1, 1], mips: 1, samples: 1 }
          : resource.texture
      );
      if ('buffer' in slot ? resource.texture : !texels && !sampler)
        throw new Error(`the shader binds '${name}' as ${JSON.stringify(slot)}`);
      const step = isConstant ? 16 : 4;
      const block = sampler
        ? samplerBlock(sampler)
        : texels
          ? toBlock(texels, bytes, slot.type?.startsWith('texture3d'))
          : Buffer.concat([bytes], Math.ceil(bytes.length / step) * step);
      this.#named.set(name, { block: this.add(block), format: texels?.format });
    }
    return this.#named.get(name)?.block ?? 0;
  }

  /** @param {string} name */
  read(name) {
    const found = this.#named.get(name);
    if (!found) throw new Error(`the case expects '${name}', which the shader does not bind`);
    return found.format ? fromBlock(found.format, this.blocks[found.block]) : this.blocks[found.block];
  }
}

/** One entry point, with its arguments bound. */
export class Stage {
  /** Where each input and output starts in a thread's record. @type {Map<Leaf, number>} */
  #offsets = new Map();
  #recordWords = 1;
  /** Blocks, by table and index. @type {Record<string, number>} */
  #bound = {};

  /** @param {Memory} memory @param {Json} reflected @param {Entry | undefined} entry */
  constructor(memory, reflected, entry) {
    if (!entry) throw new Error(`reflection names '${reflected.msl.name}', which is no entry point`);
    this.memory = memory;
    this.reflected = reflected;
    this.entry = entry;
    this.inputs = entry.inputs.filter((leaf) => !isResource(leaf));
    this.library = '';
    for (const leaf of [...this.inputs, ...entry.outputs]) {
      this.#offsets.set(leaf, this.#recordWords);
      this.#recordWords += widthOf(leaf);
    }
    for (const slot of reflected.bindings) {
      const table = tables.find((each) => each in slot.msl) ?? '';
      const isConstant = slot.type.startsWith('ConstantBuffer');
      const block = memory.bind(resourceName(slot), slot.msl, isConstant);
      if (!block && slot.element === undefined)
        throw new Error(`the shader binds '${resourceName(slot)}', which the case does not give`);
      this.#bound[`${table} ${slot.msl[table]}`] = block;
    }
    const { buffer, of: measured } = reflected.msl.bufferSizes ?? {};
    if (!measured) return;
    const sizes = new Uint32Array(Math.max(...measured) + 1);
    for (const index of measured) sizes[index] = memory.blocks[this.#bound[`buffer ${index}`]].length;
    this.#bound[`buffer ${buffer}`] = memory.add(new Uint8Array(sizes.buffer));
  }

  /** @param {Leaf} leaf */
  #declareResource(leaf) {
    const table = roleOf(leaf);
    const handle = (/** @type {number} */ offset) => {
      const block = this.#bound[`${table} ${Number(leaf.attributes[table]) + offset}`];
      if (block === undefined) throw new Error(`reflection leaves '${leaf.name}' unbound`);
      return `stand_in::Handle{${block}}`;
    };
    if (table === 'buffer') {
      const address = `(${leaf.type.slice(0, -1)}*)ulong(stand_in::block_of(${handle(0)}))`;
      return `${leaf.type} ${leaf.path} = ${leaf.type.endsWith('&') ? '*' : ''}${address};`;
    }
    const isArray = leaf.type.startsWith('array<');
    const elements = Array.from(
      { length: isArray ? widthOf(leaf) : 1 },
      (_, i) => `${leaf.path}${isArray ? `[${i}]` : ''}.handle = ${handle(i)};`,
    );
    return `${leaf.type} ${leaf.path}; ${elements.join(' ')}`;
  }

  /** The function that the host calls for each thread. */
  wrapper() {
    const { name, result, parameters, inputs, outputs } = this.entry;
    const at = (/** @type {Leaf} */ leaf) => `record + ${this.#offsets.get(leaf)}`;
    const pack = (/** @type {Leaf} */ leaf) =>
      leaf.length
        ? `for (int i = 0; i < ${leaf.length}; ++i) stand_in::pack(${at(leaf)} + i, ${leaf.path}[i]);`
        : `stand_in::pack(${at(leaf)}, ${leaf.path});`;
    const isPlain = (/** @type {Entry['parameters'][0]} */ parameter) => !tables.includes(roleOf(parameter));
    const lines = [
      ...parameters.map((parameter, i) => (isPlain(parameter) ? `${parameter.type} in${i};` : '')),
      ...inputs.map((leaf) =>
        isResource(leaf) ? this.#declareResource(leaf) : `stand_in::unpack(${at(leaf)}, ${leaf.path});`,
      ),
      `${result === 'void' ? '' : 'auto out = '}::${name}(${parameters.map((_, i) => `in${i}`).join(', ')});`,
      ...outputs.map(pack),
    ];
    return `extern "C" void stand_in_${name}(uint* record) {\n${lines.join('\n')}\n}\n`;
  }

  /** Runs the threads in groups of `groupSize`. A thread's `helper` says that it is one, and afterwards that it has no output.
   * @param {Values[]} threads @param {number} groupSize @returns {Promise<Values[]>}
   */
  async run(threads, groupSize) {
    const { blocks } = this.memory;
    const views = () => ({
      reals: new Float32Array(blocks[1].buffer),
      words: new Uint32Array(blocks[1].buffer),
    });
    const place = (/** @type {number} */ thread, /** @type {Leaf} */ leaf) =>
      thread * this.#recordWords + Number(this.#offsets.get(leaf));
    blocks[1] = new Uint8Array(threads.length * this.#recordWords * 4);
    let { reals, words } = views();
    for (const [thread, values] of threads.entries())
      words[thread * this.#recordWords] = values.helper?.[0] ?? 0;
    for (const leaf of this.inputs) {
      const key = keyOf(leaf);
      for (const [thread, values] of threads.entries()) {
        if (!values[key]) throw new Error(`nothing supplies [[${key}]] to '${this.entry.name}'`);
        (isReal(leaf) ? reals : words).set(values[key].slice(0, widthOf(leaf)), place(thread, leaf));
      }
    }

    const toBytes = (/** @type {number[]} */ ...numbers) => new Uint8Array(Uint32Array.from(numbers).buffer);
    const job = toBytes(
      Number(this.entry.stage === 'fragment'),
      groupSize,
      threads.length / groupSize,
      this.#recordWords,
      blocks.length - 1,
    );
    const input = Buffer.concat([job, ...blocks.slice(1).flatMap((block) => [toBytes(block.length), block])]);
    const { status, signal, stdout, stderr } = spawnSync(
      await host(),
      [this.library, `stand_in_${this.entry.name}`],
      { input, timeout: timeLimit, maxBuffer: 1 << 30 },
    );
    if (status !== 0) throw new Error(`'${this.entry.name}' stopped (${signal ?? stderr.toString().trim()})`);
    for (let i = 1, offset = 0; i < blocks.length; offset += blocks[i++].length) {
      blocks[i] = new Uint8Array(stdout.subarray(offset, offset + blocks[i].length));
    }

    ({ reals, words } = views());
    return threads.map((_, thread) => {
      const read = (/** @type {Leaf} */ leaf) =>
        Array.from(
          (isReal(leaf) ? reals : words).subarray(place(thread, leaf), place(thread, leaf) + widthOf(leaf)),
        );
      return {
        helper: [words[thread * this.#recordWords]],
        ...Object.fromEntries(this.entry.outputs.map((leaf) => [keyOf(leaf), read(leaf)])),
      };
    });
  }
}

/** Builds the programs, and calls `use` with their entry points while the libraries exist.
 * @param {Program[]} programs @param {Memory} memory @param {(stages: Stage[]) => Promise<void>} use @returns {Promise<void>}
 */
export async function withStages([program, ...rest], memory, use) {
  if (!program) return use([]);
  const [code] = Object.values(program.files);
  const entries = parseEntries(code);
  /** @type {Json[]} */
  const reflected = program.reflection.entryPoints;
  const stages = reflected.map(
    (each) =>
      new Stage(
        memory,
        each,
        entries.find(({ name }) => name === each.msl.name),
      ),
  );
  const { overrides } = memory.scene;
  const given = reflected.flatMap((each) => each.overrides).filter(({ name }) => name in overrides);
  const adapted = adapt(code, Object.fromEntries(given.map(({ id, name }) => [id, overrides[name]])));
  const hasLanes = /\b(simd_|quad_|dfd[xy]|fwidth)|\.(sample|calculate)/.test(code);
  const wrappers = stages.map((stage) => stage.wrapper()).join('');
  await withLibrary(
    {
      code: adapted + wrappers,
      version: program.reflection.msl.version,
      action: hasLanes ? 'build-in-step' : 'build',
    },
    (library) => {
      for (const stage of stages) stage.library = library;
      return withStages(rest, memory, (others) => use([...stages, ...others]));
    },
  );
}
