// Runs a scene from reflection alone, as docs/glsl.md tells a host to. It runs under Node.js and in a browser.
/** @import { Draw, Job, Json, Outcome, Scene, TextureShape } from '../../harness/types.js' */
/** @import { Texture } from './device.mjs' */
import { attributeData, resourceName } from '../../harness/scene.mjs';
import { describeFormat, enumNamed, GL, viewAs } from './constants.mjs';
import { Device } from './device.mjs';

/** @typedef {{ entry: Json, code: string }} Stage */

// Narrow and odd, so that small buffers span rows.
const dataTextureWidth = 7;
/** @type {Record<string, number>} */
const attributeTypes = { float32: GL.FLOAT, float16: GL.HALF_FLOAT, uint32: GL.UNSIGNED_INT, sint32: GL.INT };

/** Each entry point of a job, with its own file. @param {Job} job @returns {Stage[]} */
export function stagesOf(job) {
  return job.programs.flatMap(({ files, reflection }) =>
    reflection.entryPoints.map((/** @type {Json} */ entry) => ({
      entry,
      code: files[`out.${entry.name}.glsl`] ?? files['out.glsl'],
    })),
  );
}

/** OpenGL ES takes flat values from a primitive's last vertex, so the first may have to go there.
 * @param {Draw} draw @param {boolean} putsFirstLast
 */
function listPrimitives({ topology, vertices }, putsFirstLast) {
  const size = ['point', 'line', 'triangle'].indexOf(topology.split('-')[0]) + 1;
  const isStrip = topology.endsWith('strip');
  const indices = [];
  for (let first = 0; first + size <= vertices; first += isStrip ? 1 : size) {
    const others = Array.from({ length: size - 1 }, (_, i) => first + i + 1);
    if (isStrip && first % 2 === 1) others.reverse();
    indices.push(...(putsFirstLast ? [...others, first] : [first, ...others]));
  }
  return { mode: [GL.POINTS, GL.LINES, GL.TRIANGLES][size - 1], indices: Uint32Array.from(indices) };
}

/** @param {Uint8Array} bytes @param {number} rows */
function flipRows(bytes, rows) {
  const size = bytes.length / rows;
  return bytes.map((_, index) => bytes[(rows - 1 - Math.floor(index / size)) * size + (index % size)]);
}

class SceneRunner {
  /** @type {Map<string, Texture>} */
  #textures = new Map();
  /** @type {Map<string, Json>} */
  #buffers = new Map();
  /** @type {Json} */
  #program;

  /** @param {Device} device @param {Scene} scene @param {boolean} actsAsCanvas */
  constructor(device, scene, actsAsCanvas) {
    this.device = device;
    this.gl = device.gl;
    this.scene = scene;
    this.actsAsCanvas = actsAsCanvas;
  }

  /** @param {string} name */
  #describe(name) {
    const resource = this.scene.resources[name];
    if (!resource) throw new Error(`the shader binds '${name}', which the case does not give`);
    return resource;
  }

  /** A texture, or a buffer's data texture. @param {string} name */
  #texture(name, target = GL.TEXTURE_2D) {
    const { bytes, texture: shape } = this.#describe(name);
    const rows = Math.max(Math.ceil(bytes.length / 4 / dataTextureWidth), 1);
    /** @type {TextureShape} */
    const words = { format: 'r32uint', size: [dataTextureWidth, rows, 1], mips: 1, samples: 1 };
    const texture = this.#textures.get(name) ?? this.device.texture(target, shape ?? words, bytes);
    this.#textures.set(name, texture);
    return texture;
  }

  /** @param {string} name @param {string} type @param {number[]} values */
  #set(name, type, values) {
    const location = this.gl.getUniformLocation(this.#program, name);
    const [, columns, rows = columns] = /^mat(\d)(?:x(\d))?/.exec(type) ?? [];
    if (columns) {
      const shape = columns === rows ? columns : `${columns}x${rows}`;
      this.gl[`uniformMatrix${shape}fv`](location, false, values);
    } else {
      const suffix = type[0] === 'u' ? 'ui' : /^[ib]/.test(type) ? 'i' : 'f';
      this.gl[`uniform${/\d/.exec(type) ?? 1}${suffix}v`](location, values);
    }
  }

  /** A case gives loose uniforms tightly packed, in reflection's order. @param {Json[]} uniforms @param {Uint8Array} bytes */
  #setLoose(uniforms, bytes) {
    let offset = 0;
    for (const { name, type, length = 1 } of uniforms) {
      const [, first = 1, second = type.startsWith('mat') ? first : 1] = /(\d)(?:x(\d))?/.exec(type) ?? [];
      const size = 4 * Number(first) * Number(second) * length;
      const scalar = type[0] === 'u' ? GL.UNSIGNED_INT : /^[ib]/.test(type) ? GL.INT : GL.FLOAT;
      this.#set(name, type, Array.from(viewAs(scalar, bytes.subarray(offset, offset + size))));
      offset += size;
    }
  }

  /** @param {Json} slot @param {(name: string, texture: Texture, sampler?: GPUSamplerDescriptor) => void} setSampler */
  #bind(slot, setSampler) {
    const { gl, device } = this;
    const { kind, name, binding, uniforms } = slot.glsl;
    if (kind === 'sampler' || kind === 'texture') return;
    const resource = resourceName(slot);
    const { bytes, texture: shape } = this.#describe(resource);
    if (kind === 'uniforms') {
      this.#setLoose(uniforms, bytes);
    } else if (kind === 'uniform-block') {
      const index = gl.getUniformBlockIndex(this.#program, name);
      if (index === GL.INVALID_INDEX) return;
      gl.uniformBlockBinding(this.#program, index, binding);
      const size = gl.getActiveUniformBlockParameter(this.#program, index, GL.UNIFORM_BLOCK_DATA_SIZE);
      gl.bindBufferBase(GL.UNIFORM_BUFFER, binding, device.buffer(GL.UNIFORM_BUFFER, bytes, size));
    } else if (kind === 'storage-block') {
      if (!this.#buffers.has(resource)) {
        const size = Math.ceil(Math.max(bytes.length, 1) / 4) * 4;
        this.#buffers.set(resource, device.buffer(GL.SHADER_STORAGE_BUFFER, bytes, size));
      }
      gl.bindBufferBase(GL.SHADER_STORAGE_BUFFER, binding, this.#buffers.get(resource));
    } else if (kind === 'image') {
      if (shape?.format !== slot.glsl.format) throw new Error(`'${resource}' must be ${slot.glsl.format}`);
      const { internal } = describeFormat(slot.glsl.format);
      gl.bindImageTexture(binding, this.#texture(resource).handle, 0, 1, 0, GL.READ_WRITE, internal);
    } else if (kind === 'data-texture') {
      if (name) setSampler(name, this.#texture(resource));
    } else {
      throw new Error(`reflection has the unknown kind '${kind}'`);
    }
  }

  /** Links, and sets all that reflection lists.
   * @param {Stage[]} stages @param {Record<string, number[]>} byRole The values of the compiler's own uniforms.
   * @param {Json[]} [otherShaders]
   */
  #use(stages, byRole, otherShaders = []) {
    const { device } = this;
    const slots = stages.flatMap(({ entry }) => entry.bindings);
    // Filling a texture may draw, so it comes first.
    for (const slot of slots) {
      const { kind, target = 'TEXTURE_2D' } = slot.glsl;
      if (/texture|image/.test(kind)) this.#texture(resourceName(slot), enumNamed(target));
    }
    this.#program = device.link([...stages.map((stage) => this.#compile(stage)), ...otherShaders]);

    let unit = 0;
    /** @param {string} name @param {Texture} texture @param {GPUSamplerDescriptor} [sampler] */
    const setSampler = (name, texture, sampler) => {
      device.bindTexture(unit, texture, device.sampler(sampler));
      this.#set(name, 'int', [unit++]);
    };
    const named = (/** @type {Json} */ owner) => resourceName({ role: 'resource', ...owner });
    for (const slot of slots) this.#bind(slot, setSampler);
    for (const { entry } of stages) {
      for (const { name, texture, sampler } of entry.glsl.samplers) {
        setSampler(name, this.#texture(named(texture)), sampler && this.#describe(named(sampler)).sampler);
      }
      for (const { name, type, role, resource } of entry.glsl.uniforms) {
        const { bytes, texture } = resource ? this.#describe(named(resource)) : {};
        const facts = {
          'byte-length': [bytes?.length],
          levels: [texture?.mips],
          samples: [texture?.samples],
        };
        this.#set(name, type, byRole[role] ?? Reflect.get(facts, role));
      }
    }
  }

  /** @param {Stage} stage */
  #compile({ entry, code }) {
    /** @type {Json[]} */
    const overrides = entry.glsl.overrides.filter(
      (/** @type {Json} */ { name }) => name in this.scene.overrides,
    );
    const defines = overrides.map(({ name, macro }) => `#define ${macro} ${this.scene.overrides[name]}\n`);
    return this.device.compile(entry.glsl.stage, code.replace('\n', `\n${defines.join('')}`));
  }

  /** @param {Stage} stage */
  dispatch(stage) {
    const { gl, device } = this;
    const { kernel } = stage.entry.glsl;
    if (!kernel) {
      this.#use([stage], {});
      gl.dispatchCompute(...this.scene.dispatch);
      gl.memoryBarrier(GL.ALL_BARRIER_BITS);
      return;
    }
    /** @type {Json[]} */
    const outputs = kernel.outputs;
    // Every draw reads what the resources held before the dispatch.
    const results = outputs.map(({ resource, location }, index) => {
      const name = resourceName({ role: 'resource', ...resource });
      const before = this.#texture(name);
      const after = device.texture(GL.TEXTURE_2D, before.shape, device.download(before));

      const byRole = {
        'group-count': this.scene.dispatch,
        output: [index],
        'output-width': [after.shape.size[0]],
      };
      this.#use([stage], byRole, [device.compile('vertex', kernel.vertexShader)]);
      device.target([...Array(location), after]);
      gl.drawArraysInstanced(GL.TRIANGLES, 0, 3, 1);
      return { name, after };
    });
    for (const { name, after } of results) this.#textures.set(name, after);
  }

  /** @param {Stage} vertex @param {Stage} pixel @param {Draw} draw */
  draw(vertex, pixel, draw) {
    const { gl, device } = this;
    const target = (/** @type {string} */ name) =>
      name in this.scene.resources ? this.#texture(name) : undefined;
    const colors = Array.from({ length: 8 }, (_, index) => target(`SV_Target${index}`));
    while (colors.length > 0 && !colors.at(-1)) colors.pop();
    const depth = target('SV_Depth');
    // A shader that was compiled for one surface has no uniform for it.
    const surface = vertex.entry.glsl.surface;
    if (surface !== 'either') this.actsAsCanvas = surface === 'canvas';
    this.#use([vertex, pixel], {
      'to-texture': [Number(!this.actsAsCanvas)],
      'canvas-height': [(colors.find(Boolean) ?? depth)?.shape.size[1] ?? 0],
      'first-instance': [0],
      'base-vertex': [0],
    });
    device.target(colors, depth);
    gl.frontFace((draw.frontFace === 'cw') === this.actsAsCanvas ? GL.CW : GL.CCW);

    for (let i = 0; i < vertex.entry.glsl.clipDistances; ++i) device.enable(GL.CLIP_DISTANCE0 + i);
    for (const { location, format, bytes, stride } of attributeData(vertex.entry, draw)) {
      const [scalar, width = 1] = format.split('x');
      const layout = [location, Number(width), attributeTypes[scalar]];
      device.buffer(GL.ARRAY_BUFFER, bytes);
      gl.enableVertexAttribArray(location);
      if (scalar.startsWith('float')) gl.vertexAttribPointer(...layout, 0, stride, 0);
      else gl.vertexAttribIPointer(...layout, stride, 0);
    }
    const { mode, indices } = listPrimitives(draw, pixel.entry.glsl.needsFirstProvokingVertex);
    device.buffer(GL.ELEMENT_ARRAY_BUFFER, new Uint8Array(indices.buffer));
    gl.drawElementsInstanced(mode, indices.length, GL.UNSIGNED_INT, 0, draw.instances);
    gl.memoryBarrier?.(GL.ALL_BARRIER_BITS);
  }

  /** @param {string} name */
  download(name) {
    const { bytes, texture: shape } = this.#describe(name);
    const texture = this.#textures.get(name);
    if (texture) {
      const texels = this.device.download(texture);
      if (!shape) return texels.slice(0, bytes.length);
      return name.startsWith('SV_') && this.actsAsCanvas ? flipRows(texels, shape.size[1]) : texels;
    }
    if (!this.#buffers.has(name))
      throw new Error(`the case expects '${name}', which the shader does not bind`);
    const contents = new Uint8Array(bytes.length);
    this.gl.bindBuffer(GL.SHADER_STORAGE_BUFFER, this.#buffers.get(name));
    this.gl.getBufferSubData(GL.SHADER_STORAGE_BUFFER, 0, contents);
    return contents;
  }
}

/**
 * @param {Json} gl
 * @param {Job} job
 * @param {boolean} actsAsCanvas Whether to draw bottom row first, as to a window, or top row first, as to a texture.
 * @returns {Outcome}
 */
export function runJob(gl, job, actsAsCanvas) {
  const { scene } = job;
  const stages = stagesOf(job);
  const device = new Device(gl);
  const ofStage = (/** @type {RegExp} */ kind) => stages.filter(({ entry }) => kind.test(entry.stage));
  try {
    if (!scene) {
      for (const { entry, code } of stages) device.compile(entry.glsl.stage, code);
      return {};
    }
    const runner = new SceneRunner(device, scene, actsAsCanvas);
    if (scene.draw) runner.draw(ofStage(/vertex/)[0], ofStage(/pixel|fragment/)[0], scene.draw);
    else for (const stage of ofStage(/compute/)) runner.dispatch(stage);
    const readBack = Object.fromEntries(scene.readBack.map((name) => [name, runner.download(name)]));
    const error = gl.getError();
    return error ? { error: `OpenGL error 0x${error.toString(16)}` } : { readBack };
  } finally {
    device.destroy();
    gl.getError();
  }
}
