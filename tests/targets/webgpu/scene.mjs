// Builds a WebGPU pipeline from reflection alone, and runs a scene on it.
/** @import { Draw, Json, Scene } from '../../harness/types.js' */
import { attributeData, resourceName } from '../../harness/scene.mjs';
import { clearedTargets, depthState, Resources } from './resources.mjs';

/** @typedef {{ module: GPUShaderModule, entry: Json }} Stage */

export class SceneRunner {
  /** @param {GPUDevice} device @param {Scene} scene @param {Stage[]} stages */
  constructor(device, scene, stages) {
    this.device = device;
    this.scene = scene;
    this.stages = stages;
    this.resources = new Resources(device, scene.resources);
  }

  /** @param {RegExp} kind */
  #stages(kind) {
    const found = this.stages.filter(({ entry }) => kind.test(entry.stage));
    if (found.length === 0) throw new Error(`no entry point's stage matches ${kind}`);
    return found;
  }

  /** @param {Stage} stage @returns {GPUProgrammableStage} */
  #programmable({ module, entry }) {
    /** @type {Json[]} */
    const overrides = entry.overrides.filter((/** @type {Json} */ { name }) => name in this.scene.overrides);
    const constants = Object.fromEntries(overrides.map(({ id, name }) => [id, this.scene.overrides[name]]));
    return { module, entryPoint: entry.wgsl.name, constants };
  }

  /** @param {Stage[]} stages */
  #bindings(stages) {
    /** @type {Map<number, { name: string, layout: GPUBindGroupLayoutEntry }>[]} */
    const groups = [];
    for (const { entry } of stages) {
      const { COMPUTE, VERTEX, FRAGMENT } = GPUShaderStage;
      const stageBit = entry.stage === 'compute' ? COMPUTE : entry.stage === 'vertex' ? VERTEX : FRAGMENT;
      for (const slot of entry.bindings) {
        const { group, ...layout } = slot.wgsl;
        const name = resourceName(slot);
        groups[group] ??= new Map();
        const other = groups[group].get(layout.binding);
        if (other && other.name !== name) throw new Error(`'${name}' and '${other.name}' share a slot`);
        const visibility = stageBit | (other?.layout.visibility ?? 0);
        groups[group].set(layout.binding, { name, layout: { ...layout, visibility } });
      }
    }
    const made = Array.from(groups, (group) => {
      const slots = [...(group?.values() ?? [])];
      const layout = this.device.createBindGroupLayout({ entries: slots.map((slot) => slot.layout) });
      const entries = slots.map((slot) => ({
        binding: slot.layout.binding,
        resource: this.resources.bind(slot.name, slot.layout),
      }));
      return { layout, group: this.device.createBindGroup({ layout, entries }) };
    });
    return {
      layout: this.device.createPipelineLayout({ bindGroupLayouts: made.map(({ layout }) => layout) }),
      setOn: (/** @type {GPUBindingCommandsMixin} */ pass) => {
        for (const [index, { group }] of made.entries()) pass.setBindGroup(index, group);
      },
    };
  }

  /** Several compute entry points run one after another. @param {GPUCommandEncoder} encoder */
  #dispatch(encoder) {
    for (const stage of this.#stages(/compute/)) {
      const { layout, setOn } = this.#bindings([stage]);
      const pipeline = this.device.createComputePipeline({ layout, compute: this.#programmable(stage) });
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      setOn(pass);
      pass.dispatchWorkgroups(...this.scene.dispatch);
      pass.end();
    }
  }

  /** @param {GPUCommandEncoder} encoder @param {Draw} draw */
  #draw(encoder, draw) {
    const [vertex] = this.#stages(/vertex/);
    const [pixel] = this.#stages(/pixel|fragment/);
    const { layout, setOn } = this.#bindings([vertex, pixel]);
    const target = (/** @type {string} */ name) =>
      name in this.scene.resources ? this.resources.texture(name, GPUTextureUsage.RENDER_ATTACHMENT) : null;
    const colors = Array.from({ length: 8 }, (_, index) => target(`SV_Target${index}`));
    while (colors.at(-1) === null) colors.pop();
    const depth = target('SV_Depth');
    const attributes = attributeData(vertex.entry, draw);

    const pipeline = this.device.createRenderPipeline({
      layout,
      vertex: {
        ...this.#programmable(vertex),
        buffers: attributes.map(({ location, format, stride }) => ({
          arrayStride: stride,
          attributes: [{ shaderLocation: location, format, offset: 0 }],
        })),
      },
      fragment: {
        ...this.#programmable(pixel),
        targets: colors.map((color) => color && { format: color.format }),
      },
      primitive: { topology: draw.topology, frontFace: draw.frontFace },
      depthStencil: depth ? depthState : undefined,
      multisample: { count: draw.samples },
    });
    const views = colors.map((color) => color?.createView() ?? null);
    const targets = clearedTargets(views, depth?.createView());
    for (const [index, attachment] of [...targets.colorAttachments].entries()) {
      const color = colors[index];
      if (!attachment || !color || (draw.samples ?? 1) === 1) continue;
      const { format, width, height, usage } = color;
      attachment.resolveTarget = attachment.view;
      attachment.view = this.device
        .createTexture({ format, usage, size: [width, height], sampleCount: draw.samples })
        .createView();
    }
    const pass = encoder.beginRenderPass(targets);
    pass.setPipeline(pipeline);
    setOn(pass);
    for (const [slot, { bytes }] of attributes.entries()) {
      pass.setVertexBuffer(slot, this.resources.upload(bytes, GPUBufferUsage.VERTEX));
    }
    pass.draw(draw.vertices, draw.instances, draw.firstVertex, draw.firstInstance);
    pass.end();
  }

  submit() {
    const encoder = this.device.createCommandEncoder();
    if (this.scene.draw) this.#draw(encoder, this.scene.draw);
    else this.#dispatch(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  async readBack() {
    /** @type {Record<string, Uint8Array>} */
    const bytes = {};
    for (const name of this.scene.readBack) bytes[name] = await this.resources.download(name);
    return bytes;
  }
}
