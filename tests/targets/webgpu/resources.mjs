// A scene's buffers, textures and samplers on a WebGPU device.
/** @import { Json, Resource, TextureShape } from '../../harness/types.js' */

const roundUp = (/** @type {number} */ value, /** @type {number} */ step) => Math.ceil(value / step) * step;

/** @param {GPUTextureFormat} format */
function texelSize(format) {
  const [, channels, bits] = /^(depth|[rgba]+)(8|16|32)/.exec(format) ?? ['', 'r', '32'];
  return ((channels === 'depth' ? 1 : channels.length) * Number(bits)) / 8;
}

export class Resources {
  /** @type {Map<string, GPUBuffer | GPUTexture>} */
  #named = new Map();
  /** @type {(GPUBuffer | GPUTexture)[]} */
  #owned = [];

  /** @param {GPUDevice} device @param {Record<string, Resource>} described */
  constructor(device, described) {
    this.device = device;
    this.described = described;
  }

  /** @param {string} name */
  #describe(name) {
    const resource = this.described[name];
    if (!resource) throw new Error(`the shader binds '${name}', which the case does not give`);
    return resource;
  }

  /** @param {Uint8Array} bytes @param {number} usage @param {number} [sizeStep] */
  upload(bytes, usage, sizeStep = 4) {
    const size = roundUp(Math.max(bytes.length, 1), sizeStep);
    const buffer = this.device.createBuffer({ size, usage, mappedAtCreation: true });
    new Uint8Array(buffer.getMappedRange()).set(bytes);
    buffer.unmap();
    this.#owned.push(buffer);
    return buffer;
  }

  /** @param {string} name @param {Json} layout A `GPUBindGroupLayoutEntry`. @returns {GPUBindingResource} */
  bind(name, layout) {
    if (layout.sampler) return this.device.createSampler(this.#describe(name).sampler);
    if (layout.buffer) {
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
      const sizeStep = (layout.buffer.type ?? 'uniform') === 'uniform' ? 16 : 4;
      if (!this.#named.has(name))
        this.#named.set(name, this.upload(this.#describe(name).bytes, usage, sizeStep));
      return { buffer: /** @type {GPUBuffer} */ (this.#named.get(name)) };
    }
    const dimension = (layout.texture ?? layout.storageTexture).viewDimension ?? '2d';
    const usage = layout.texture ? GPUTextureUsage.TEXTURE_BINDING : GPUTextureUsage.STORAGE_BINDING;
    return this.texture(name, usage, dimension).createView({ dimension });
  }

  /** @param {string} name @param {number} usage @param {GPUTextureViewDimension} [view] */
  texture(name, usage, view = '2d') {
    const existing = this.#named.get(name);
    if (existing) return /** @type {GPUTexture} */ (existing);
    const { texture: shape, bytes } = this.#describe(name);
    if (!shape) throw new Error(`the shader binds '${name}' as a texture`);
    const mustBePainted = shape.samples > 1 || shape.format === 'depth32float';
    const texture = this.device.createTexture({
      format: shape.format,
      size: shape.size,
      mipLevelCount: shape.mips,
      sampleCount: shape.samples,
      dimension: view === '1d' || view === '3d' ? view : '2d',
      usage:
        usage |
        (mustBePainted ? GPUTextureUsage.RENDER_ATTACHMENT : GPUTextureUsage.COPY_DST) |
        (shape.samples > 1 ? 0 : GPUTextureUsage.COPY_SRC),
    });
    this.#named.set(name, texture);
    this.#owned.push(texture);
    this.#fill(texture, shape, bytes, mustBePainted);
    return texture;
  }

  /** @param {GPUTexture} texture @param {TextureShape} shape @param {Uint8Array} bytes @param {boolean} paint */
  #fill(texture, shape, bytes, paint) {
    let offset = 0;
    for (let mipLevel = 0; mipLevel < shape.mips && offset < bytes.length; ++mipLevel) {
      const shrinks = (/** @type {number} */ axis) => axis < 2 || texture.dimension === '3d';
      const [width, height, layers] = shape.size.map((n, axis) =>
        shrinks(axis) ? Math.max(n >> mipLevel, 1) : n,
      );
      const bytesPerRow = width * texelSize(shape.format) * shape.samples;
      for (let layer = 0; layer < layers; ++layer) {
        const texels = bytes.slice(offset, offset + bytesPerRow * height);
        offset += bytesPerRow * height;
        if (offset > bytes.length) throw new Error(`a ${shape.size.join('x')} texture has too few values`);
        if (paint) {
          const part = {
            baseMipLevel: mipLevel,
            mipLevelCount: 1,
            baseArrayLayer: layer,
            arrayLayerCount: 1,
          };
          this.#paint(texture.createView({ dimension: '2d', ...part }), shape, width, texels);
        } else {
          const destination = { texture, mipLevel, origin: [0, 0, layer] };
          this.device.queue.writeTexture(destination, texels, { bytesPerRow }, [width, height]);
        }
      }
    }
  }

  /** Fills a texture that cannot be copied to, by drawing.
   * @param {GPUTextureView} view @param {TextureShape} shape @param {number} width @param {Uint8Array} texels
   */
  #paint(view, { format, samples }, width, texels) {
    /** @type {Record<string, string[]>} */
    const painters = {
      depth32float: ['u32', '@builtin(frag_depth) f32', 'bitcast<f32>(texel)'],
      r32float: ['u32', '@location(0) f32', 'bitcast<f32>(texel)'],
      rgba8unorm: ['u32', '@location(0) vec4f', 'unpack4x8unorm(texel)'],
      rgba8uint: ['u32', '@location(0) vec4u', 'unpack4xU8(texel)'],
      rgba16float: [
        'vec2u',
        '@location(0) vec4f',
        'vec4(unpack2x16float(texel.x), unpack2x16float(texel.y))',
      ],
    };
    if (!painters[format]) throw new Error(`a multisampled texture must be one of ${Object.keys(painters)}`);
    const [stored, result, value] = painters[format];
    const module = this.device.createShaderModule({
      code: `@group(0) @binding(0) var<storage> texels: array<${stored}>;
        @vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
          return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
        }
        @fragment fn paint(@builtin(position) p: vec4f, @builtin(sample_index) sample: u32) -> ${result} {
          let texel = texels[(u32(p.y) * ${width} + u32(p.x)) * ${samples} + sample];
          return ${value};
        }`,
    });
    const isDepth = format === 'depth32float';
    const pipeline = this.device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: isDepth ? [] : [{ format }] },
      depthStencil: isDepth ? depthState : undefined,
      multisample: { count: samples },
    });
    const entries = [{ binding: 0, resource: { buffer: this.upload(texels, GPUBufferUsage.STORAGE) } }];
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginRenderPass(isDepth ? clearedTargets([], view) : clearedTargets([view]));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  /** A buffer's bytes, or a texture's first level, tightly packed. @param {string} name */
  async download(name) {
    const source = this.#named.get(name);
    if (!source) throw new Error(`the case expects '${name}', which the shader does not bind`);
    const isTexture = 'format' in source;
    const rowSize = isTexture ? source.width * texelSize(source.format) : source.size;
    const rows = isTexture ? source.height * source.depthOrArrayLayers : 1;
    const bytesPerRow = roundUp(rowSize, 256);
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = this.device.createBuffer({ size: bytesPerRow * rows, usage });
    this.#owned.push(buffer);
    const encoder = this.device.createCommandEncoder();
    if (isTexture) {
      const size = [source.width, source.height, source.depthOrArrayLayers];
      encoder.copyTextureToBuffer(
        { texture: source },
        { buffer, bytesPerRow, rowsPerImage: source.height },
        size,
      );
    } else {
      encoder.copyBufferToBuffer(source, 0, buffer, 0, rowSize);
    }
    this.device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return new Uint8Array(buffer.getMappedRange()).filter((_, index) => index % bytesPerRow < rowSize);
  }

  destroy() {
    for (const resource of this.#owned) resource.destroy();
  }
}

/** @type {GPUDepthStencilState} */
export const depthState = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' };

/** @param {(GPUTextureView | null)[]} colors @param {GPUTextureView} [depth] @returns {GPURenderPassDescriptor} */
export function clearedTargets(colors, depth) {
  return {
    colorAttachments: colors.map((view) => view && { view, loadOp: 'clear', storeOp: 'store' }),
    depthStencilAttachment: depth && {
      view: depth,
      depthClearValue: 0,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    },
  };
}
