// Programs, textures and framebuffers on a WebGL2 context, or on Mesa dressed as one.
/** @import { Json, TextureShape } from '../../harness/types.js' */
import { describeFormat, enumNamed, GL, viewAs } from './constants.mjs';

/** @typedef {{ handle: Json, target: number, shape: TextureShape }} Texture */

const coverShader = `#version 300 es
  void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
const comparisons = [
  'never',
  'less',
  'equal',
  'less-equal',
  'greater',
  'not-equal',
  'greater-equal',
  'always',
];
const wrapModes = {
  repeat: GL.REPEAT,
  'mirror-repeat': GL.MIRRORED_REPEAT,
  'clamp-to-edge': GL.CLAMP_TO_EDGE,
};

export class Device {
  /** @type {(() => void)[]} */
  #cleanups = [];

  /** @param {Json} gl */
  constructor(gl) {
    this.gl = gl;
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
    gl.pixelStorei(GL.PACK_ALIGNMENT, 1);
    gl.bindVertexArray(this.create('VertexArray'));
  }

  /** An object that lasts until `destroy`. @param {string} kind @param {number[]} args */
  create(kind, ...args) {
    const handle = this.gl[`create${kind}`](...args);
    this.#cleanups.push(() => this.gl[`delete${kind}`](handle));
    return handle;
  }

  /** Until `destroy`. @param {number} capability */
  enable(capability) {
    this.gl.enable(capability);
    this.#cleanups.push(() => this.gl.disable(capability));
  }

  destroy() {
    for (const cleanup of this.#cleanups) cleanup();
  }

  /** @param {string} stage As in reflection. @param {string} code */
  compile(stage, code) {
    const { gl } = this;
    const shader = this.create('Shader', enumNamed(`${stage.toUpperCase()}_SHADER`));
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, GL.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    return shader;
  }

  /** Links the shaders and makes them current. @param {Json[]} shaders */
  link(shaders) {
    const { gl } = this;
    const program = this.create('Program');
    for (const shader of shaders) gl.attachShader(program, shader);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, GL.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    return program;
  }

  /** @param {number} target @param {Uint8Array} bytes @param {number} [size] Pads with zeros. */
  buffer(target, bytes, size = bytes.length) {
    const padded = new Uint8Array(Math.max(size, bytes.length));
    padded.set(bytes);
    const buffer = this.create('Buffer');
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, padded, GL.STATIC_DRAW);
    return buffer;
  }

  /** @param {GPUSamplerDescriptor} [description] */
  sampler(description = {}) {
    const sampler = this.create('Sampler');
    const set = (/** @type {number} */ name, /** @type {number} */ value) =>
      this.gl.samplerParameteri(sampler, name, value);
    const isLinear = (/** @type {string | undefined} */ filter) => Number(filter === 'linear');
    set(GL.TEXTURE_MAG_FILTER, GL.NEAREST + isLinear(description.magFilter));
    set(
      GL.TEXTURE_MIN_FILTER,
      GL.NEAREST_MIPMAP_NEAREST + isLinear(description.minFilter) + 2 * isLinear(description.mipmapFilter),
    );
    set(GL.TEXTURE_WRAP_S, wrapModes[description.addressModeU ?? 'clamp-to-edge']);
    set(GL.TEXTURE_WRAP_T, wrapModes[description.addressModeV ?? 'clamp-to-edge']);
    set(GL.TEXTURE_WRAP_R, wrapModes[description.addressModeW ?? 'clamp-to-edge']);
    if (description.compare) {
      set(GL.TEXTURE_COMPARE_MODE, GL.COMPARE_REF_TO_TEXTURE);
      set(GL.TEXTURE_COMPARE_FUNC, GL.NEVER + comparisons.indexOf(description.compare));
    }
    return sampler;
  }

  /** @param {number} unit @param {Texture} texture @param {Json} sampler */
  bindTexture(unit, { target, handle }, sampler) {
    this.gl.activeTexture(GL.TEXTURE0 + unit);
    this.gl.bindTexture(target, handle);
    this.gl.bindSampler(unit, sampler);
  }

  /** Leaves the current program and framebuffer unspecified.
   * @param {number} target @param {TextureShape} shape @param {Uint8Array} bytes @returns {Texture}
   */
  texture(target, shape, bytes) {
    const { gl } = this;
    const texture = { handle: this.create('Texture'), target, shape };
    const { internal } = describeFormat(shape.format);
    const [width, height] = shape.size;
    gl.bindTexture(target, texture.handle);
    if (target === GL.TEXTURE_2D_MULTISAMPLE) {
      gl.texStorage2DMultisample(target, shape.samples, internal, width, height, 1);
    } else if (target === GL.TEXTURE_2D_MULTISAMPLE_ARRAY) {
      gl.texStorage3DMultisample(target, shape.samples, internal, ...shape.size, 1);
    } else if (target === GL.TEXTURE_2D || target === GL.TEXTURE_CUBE_MAP) {
      gl.texStorage2D(target, shape.mips, internal, width, height);
    } else {
      gl.texStorage3D(target, shape.mips, internal, ...shape.size);
    }
    this.#fill(texture, bytes);
    return texture;
  }

  /** @param {Texture} texture @param {Uint8Array} bytes Empty for zeros. */
  #fill(texture, bytes) {
    const { target, shape } = texture;
    const { format, type, size } = describeFormat(shape.format);
    let offset = 0;
    for (let level = 0; level < shape.mips; ++level) {
      const [width, height, layers] = shape.size.map((n, axis) =>
        axis < 2 || target === GL.TEXTURE_3D ? Math.max(n >> level, 1) : n,
      );
      for (let layer = 0; layer < layers; ++layer) {
        const texels = new Uint8Array(width * height * size * shape.samples);
        texels.set(bytes.subarray(offset, offset + texels.length));
        offset += texels.length;
        const data = [format, type, viewAs(type, texels)];
        if (shape.samples > 1) {
          this.#paintSamples(texture, layer, texels);
        } else if (target === GL.TEXTURE_2D) {
          this.gl.texSubImage2D(target, level, 0, 0, width, height, ...data);
        } else if (target === GL.TEXTURE_CUBE_MAP) {
          this.gl.texSubImage2D(GL.TEXTURE_CUBE_MAP_POSITIVE_X + layer, level, 0, 0, width, height, ...data);
        } else {
          this.gl.texSubImage3D(target, level, 0, 0, layer, width, height, 1, ...data);
        }
      }
    }
  }

  /** @param {Texture} texture @param {number} layer @param {Uint8Array} texels */
  #paintSamples(texture, layer, texels) {
    const { samples, size } = texture.shape;
    /** @type {TextureShape} */
    const wide = { ...texture.shape, size: [size[0] * samples, size[1], 1], samples: 1 };
    const source = this.texture(GL.TEXTURE_2D, wide, texels);
    this.gl.enable(GL.SAMPLE_MASK);
    for (let sample = 0; sample < samples; ++sample) {
      this.gl.sampleMaski(0, 1 << sample);
      this.#copy(
        source,
        texture,
        layer,
        `ivec2(gl_FragCoord.xy) * ivec2(${samples}, 1) + ivec2(${sample}, 0)`,
      );
    }
    this.gl.disable(GL.SAMPLE_MASK);
  }

  /** By drawing. @param {Texture} source @param {Texture} destination @param {number} layer @param {string} coords */
  #copy(source, destination, layer, coords) {
    const { format } = destination.shape;
    const prefix = format.endsWith('uint') ? 'u' : format.endsWith('sint') ? 'i' : '';
    const isDepth = format === 'depth32float';
    const code = `#version 300 es
      uniform highp ${prefix}sampler2D source;
      out highp ${prefix}vec4 color;
      void main() { color = texelFetch(source, ${coords}, 0); ${isDepth ? 'gl_FragDepth = color.x;' : ''} }`;
    this.link([this.compile('vertex', coverShader), this.compile('fragment', code)]);
    this.bindTexture(0, source, this.sampler());
    this.target(isDepth ? [] : [destination], isDepth ? destination : undefined, layer);
    this.gl.drawArraysInstanced(GL.TRIANGLES, 0, 3, 1);
  }

  /** Draws to these from here on. @param {(Texture | undefined)[]} colors @param {Texture} [depth] */
  target(colors, depth, layer = 0) {
    const { gl } = this;
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.create('Framebuffer'));
    const attach = (/** @type {number} */ point, /** @type {Texture} */ { target, handle, shape }) => {
      if (target === GL.TEXTURE_2D || target === GL.TEXTURE_2D_MULTISAMPLE) {
        gl.framebufferTexture2D(GL.FRAMEBUFFER, point, target, handle, 0);
      } else {
        gl.framebufferTextureLayer(GL.FRAMEBUFFER, point, handle, 0, layer);
      }
      gl.viewport(0, 0, shape.size[0], shape.size[1]);
      return point;
    };
    gl.drawBuffers(Array.from(colors, (color, i) => (color ? attach(GL.COLOR_ATTACHMENT0 + i, color) : 0)));
    if (!depth) return;
    attach(GL.DEPTH_ATTACHMENT, depth);
    this.enable(GL.DEPTH_TEST);
    gl.depthFunc(GL.ALWAYS);
  }

  /** The first level, tightly packed. @param {Texture} texture @returns {Uint8Array} */
  download(texture) {
    const { shape } = texture;
    if (shape.format === 'depth32float') {
      // OpenGL ES cannot read depths back.
      const colors = this.texture(GL.TEXTURE_2D, { ...shape, format: 'r32float' }, new Uint8Array());
      this.#copy(texture, colors, 0, 'ivec2(gl_FragCoord.xy)');
      return this.download(colors);
    }
    const { format, type, size } = describeFormat(shape.format);
    const [width, height, layers] = shape.size;
    const bytes = new Uint8Array(width * height * layers * size);
    for (let layer = 0; layer < layers; ++layer) {
      const texels = viewAs(type, new Uint8Array(width * height * size));
      this.target([texture], undefined, layer);
      this.gl.readPixels(0, 0, width, height, format, type, texels);
      bytes.set(new Uint8Array(texels.buffer), layer * texels.byteLength);
    }
    return bytes;
  }
}
