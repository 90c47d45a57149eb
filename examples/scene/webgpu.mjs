// Draws the scene with WebGPU. Every slot comes from reflection.
import * as data from './data.mjs';

/** @param {HTMLCanvasElement} canvas @param {any} reflection @param {string} code */
export async function drawWithWebGpu(canvas, reflection, code) {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  const context = /** @type {GPUCanvasContext | null} */ (canvas.getContext('webgpu'));
  if (!device || !context) throw new Error('this browser has no WebGPU');
  const [colorFormat, depthFormat] = /** @type {const} */ (['rgba8unorm', 'depth32float']);
  context.configure({ device, format: colorFormat });
  device.pushErrorScope('validation');

  /** @param {Float32Array<ArrayBuffer>} floats @param {number} usage */
  const createBuffer = (floats, usage) => {
    const buffer = device.createBuffer({ size: floats.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, floats);
    return buffer;
  };
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  /** @param {number[]} size */
  const createDepth = (size) =>
    device
      .createTexture({ size, format: depthFormat, usage: TEXTURE_BINDING | RENDER_ATTACHMENT })
      .createView();

  const size = [data.patternSize, data.patternSize];
  const pattern = device.createTexture({ size, format: colorFormat, usage: TEXTURE_BINDING | COPY_DST });
  device.queue.writeTexture({ texture: pattern }, data.pattern, { bytesPerRow: data.patternSize * 4 }, size);
  const shadowMap = createDepth([data.shadowSize, data.shadowSize]);
  /** @type {GPUSamplerDescriptor} */
  const linear = { minFilter: 'linear', magFilter: 'linear', addressModeU: 'repeat', addressModeV: 'repeat' };
  /** @type {Record<string, GPUBindingResource>} */
  const resources = {
    Frame: { buffer: createBuffer(data.frame(canvas.width, canvas.height), GPUBufferUsage.UNIFORM) },
    Boxes: { buffer: createBuffer(data.boxes, GPUBufferUsage.STORAGE) },
    Pattern: pattern.createView(),
    ShadowMap: shadowMap,
    Smooth: device.createSampler(linear),
    NoFarther: device.createSampler({ ...linear, compare: 'less-equal' }),
  };
  const vertices = createBuffer(data.cube, GPUBufferUsage.VERTEX);
  const attributes = data.attributes.map(({ floats, offset }, shaderLocation) => ({
    format: /** @type {GPUVertexFormat} */ (`float32x${floats}`),
    offset,
    shaderLocation,
  }));
  const module = device.createShaderModule({ code });
  const encoder = device.createCommandEncoder();

  /** @param {string[]} names The vertex and pixel entry points. @param {GPUTextureView[]} colors @param {GPUTextureView} depth */
  const draw = (names, colors, depth) => {
    const [vertex, pixel] = names.map((name) =>
      reflection.entryPoints.find((/** @type {any} */ entry) => entry.name === name),
    );
    const pipeline = device.createRenderPipeline({
      layout: 'auto',
      vertex: {
        module,
        entryPoint: vertex.wgsl.name,
        buffers: [{ arrayStride: data.vertexStride, attributes }],
      },
      fragment: { module, entryPoint: pixel.wgsl.name, targets: colors.map(() => ({ format: colorFormat })) },
      primitive: { frontFace: 'cw', cullMode: 'back' },
      depthStencil: { format: depthFormat, depthWriteEnabled: true, depthCompare: 'less' },
    });
    const slots = new Map(
      [...vertex.bindings, ...pixel.bindings].map(({ name, wgsl }) => [wgsl.binding, name]),
    );
    const entries = Array.from(slots, ([binding, name]) => ({ binding, resource: resources[name] }));
    const pass = encoder.beginRenderPass({
      colorAttachments: colors.map((view) => ({
        view,
        clearValue: data.skyColor,
        loadOp: 'clear',
        storeOp: 'store',
      })),
      depthStencilAttachment: {
        view: depth,
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.setVertexBuffer(0, vertices);
    pass.draw(data.vertexCount, data.boxCount);
    pass.end();
  };

  draw(['ShadowVS', 'ShadowPS'], [], shadowMap);
  draw(
    ['SceneVS', 'ScenePS'],
    [context.getCurrentTexture().createView()],
    createDepth([canvas.width, canvas.height]),
  );
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
}
