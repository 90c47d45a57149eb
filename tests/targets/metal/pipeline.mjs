// The fixed-function parts of Metal: the grid of a dispatch, vertex fetch, and a rasterizer.
/** @import { Draw, Scene } from '../../harness/types.js' */
/** @import { Memory, Stage, Values } from './machine.mjs' */
import { attributeData } from '../../harness/scene.mjs';
import { decodeScalar } from '../../harness/values.mjs';
import { roleOf } from './declarations.mjs';
import { isReal, keyOf } from './machine.mjs';
import { firstLevel } from './texels.mjs';

const simdWidth = 32;
// A draw need not start at zero, and Direct3D's ids do not show where it does.
const baseVertex = 5;
const baseInstance = 3;

const range = (/** @type {number} */ length) => Array.from({ length }, (_, i) => i);
/** Every point of a grid, x fastest. @param {number[]} size */
const points = ([x, y, z]) =>
  range(x * y * z).map((i) => [i % x, Math.floor(i / x) % y, Math.floor(i / x / y)]);
const lane = (/** @type {number} */ i) => ({
  thread_index_in_simdgroup: [i % simdWidth],
  threads_per_simdgroup: [simdWidth],
});

/** @param {Stage} kernel @param {Scene['dispatch']} groups */
export async function dispatch(kernel, groups) {
  const size = kernel.reflected.workgroupSize;
  const members = points(size);
  const threads = points(groups).flatMap((group) =>
    members.map((member, index) => ({
      ...lane(index),
      threadgroup_position_in_grid: group,
      thread_position_in_threadgroup: member,
      thread_index_in_threadgroup: [index],
      thread_position_in_grid: member.map((n, axis) => group[axis] * size[axis] + n),
    })),
  );
  await kernel.run(threads, members.length);
}

/** @param {Stage} vertex @param {Draw} call @returns {Values[]} */
function fetchVertices(vertex, call) {
  const attributes = attributeData(vertex.reflected, call);
  return points([call.vertices, call.instances, 1]).map(([index, instance]) => {
    const fetched = attributes.map(({ location, format, bytes, stride }) => {
      const [, kind, bits, width = 1] = /^(.)\D+(\d+)(?:x(\d))?$/.exec(format) ?? [];
      const component = (/** @type {number} */ i) =>
        bytes.subarray(index * stride + (i * Number(bits)) / 8).subarray(0, Number(bits) / 8);
      const values = range(4).map((i) =>
        i < Number(width)
          ? Number(decodeScalar(kind.replace('s', 'i') + bits, component(i)))
          : Number(i === 3),
      );
      return [`attribute ${location}`, values];
    });
    return {
      ...Object.fromEntries(fetched),
      vertex_id: [baseVertex + index],
      base_vertex: [baseVertex],
      instance_id: [baseInstance + instance],
      base_instance: [baseInstance],
      amplification_id: [0],
    };
  });
}

/** The vertices of each primitive, the provoking one first. @param {Values[]} vertices @param {GPUPrimitiveTopology} topology */
function assemble(vertices, topology) {
  const at = (/** @type {number[]} */ ...indices) => indices.map((i) => vertices[i]);
  if (topology === 'point-list') return vertices.map((vertex) => [vertex]);
  if (topology === 'triangle-list')
    return range(Math.floor(vertices.length / 3)).map((i) => at(3 * i, 3 * i + 1, 3 * i + 2));
  if (topology === 'triangle-strip')
    return range(vertices.length - 2).map((i) => at(i, i + 1 + (i % 2), i + 2 - (i % 2)));
  throw new Error(`the stand-in cannot draw a ${topology}`);
}

/** A primitive on the screen, whose vertices all have a positive w. */
class Primitive {
  /** @param {Values[]} vertices @param {number} id @param {number[]} size */
  constructor(vertices, id, [width, height]) {
    this.vertices = vertices;
    this.id = id;
    this.corners = vertices.map(({ position: [x, y, z, w] }) => [
      ((x / w + 1) * width) / 2,
      ((1 - y / w) * height) / 2,
      z / w,
      1 / w,
    ]);
    /** Positive if it is clockwise. */
    this.area = vertices.length === 3 ? this.#edge(0, this.corners[0][0], this.corners[0][1]).side : 1;
  }

  /** Of the edge that faces a corner. @param {number} corner @param {number} x @param {number} y */
  #edge(corner, x, y) {
    const [from, to] = [this.corners[(corner + 1) % 3], this.corners[(corner + 2) % 3]];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    return { side: dx * (y - from[1]) - dy * (x - from[0]), dx, dy };
  }

  /** @param {number} x @param {number} y */
  #cover(x, y) {
    if (this.vertices.length === 1) {
      const radius = (this.vertices[0].point_size?.[0] ?? 1) / 2;
      return {
        weights: [1],
        isInside: [x, y].every(
          (n, axis) => n - this.corners[0][axis] >= -radius && n - this.corners[0][axis] < radius,
        ),
      };
    }
    const edges = range(3).map((corner) => this.#edge(corner, x, y));
    const sign = Math.sign(this.area);
    const isTopOrLeft = (/** @type {typeof edges[0]} */ { dx, dy }) =>
      sign * dy < 0 || (dy === 0 && sign * dx > 0);
    return {
      weights: edges.map(({ side }) => side / this.area),
      isInside: edges.every((edge) => sign * edge.side > 0 || (edge.side === 0 && isTopOrLeft(edge))),
    };
  }

  /** @param {Stage} fragment @param {number} x @param {number} y @param {boolean} isClockwiseFront @returns {Values} */
  inputsAt(fragment, x, y, isClockwiseFront) {
    const { weights, isInside } = this.#cover(x, y);
    const [z, inverseW] = [2, 3].map((axis) =>
      weights.reduce((sum, weight, i) => sum + weight * this.corners[i][axis], 0),
    );
    const corrected = weights.map((weight, i) => (weight * this.corners[i][3]) / inverseW);
    const blend = (/** @type {string} */ key, /** @type {number[]} */ by) =>
      this.vertices[0][key]?.map((_, component) =>
        by.reduce((sum, weight, i) => sum + weight * this.vertices[i][key][component], 0),
      );
    const isCovered =
      isInside &&
      z >= -1e-9 &&
      z <= 1 + 1e-9 &&
      !blend('clip_distance', corrected)?.some((distance) => distance < 0);
    /** @type {Values} */
    const values = {
      helper: [Number(!isCovered)],
      sample_mask: [Number(isCovered)],
      sample_id: [0],
      amplification_id: [0],
      primitive_id: [this.id],
      position: [x, y, z, inverseW],
      front_facing: [Number(this.area > 0 === isClockwiseFront)],
      render_target_array_index: [0],
      viewport_array_index: [0],
    };
    for (const leaf of fragment.inputs) {
      const key = keyOf(leaf);
      const by = Object.keys(leaf.attributes).some((name) => name.includes('no_perspective'))
        ? weights
        : corrected;
      if (key === 'barycentric_coord') values[key] = by;
      if (roleOf(leaf) === 'user')
        values[key] = 'flat' in leaf.attributes || !isReal(leaf) ? this.vertices[0][key] : blend(key, by);
    }
    return values;
  }
}

/** Metal links by name, and wants one type at both ends. @param {Stage} vertex @param {Stage} fragment */
function checkLinkage(vertex, fragment) {
  for (const input of fragment.inputs.filter((leaf) => roleOf(leaf) === 'user')) {
    const output = vertex.entry.outputs.find((leaf) => keyOf(leaf) === keyOf(input));
    if (output?.type !== input.type)
      throw new Error(`the vertex function gives no ${input.type} [[${keyOf(input)}]]`);
  }
}

/** @param {Memory} memory @param {Stage} vertex @param {Stage} fragment @param {Draw} call */
export async function draw(memory, vertex, fragment, call) {
  checkLinkage(vertex, fragment);
  const { resources } = memory.scene;
  const targets = Object.keys(resources).filter((name) => name.startsWith('SV_'));
  const blocks = targets.map((name) => memory.bind(name, {}));
  const [width, height] = resources[targets[0]].texture?.size ?? [1, 1];

  const vertices = await vertex.run(fetchVertices(vertex, call), 1);
  const primitives = range(call.instances).flatMap((instance) =>
    assemble(vertices.slice(instance * call.vertices, (instance + 1) * call.vertices), call.topology).map(
      (corners, id) => new Primitive(corners, id, [width, height]),
    ),
  );
  const pixels = primitives.flatMap((primitive) =>
    points([Math.ceil(width / 2), Math.ceil(height / 2), 1]).flatMap(([column, row]) => {
      const quad = points([2, 2, 1]).map(([dx, dy], i) => {
        const [x, y] = [2 * column + dx, 2 * row + dy];
        const inputs = {
          ...primitive.inputsAt(fragment, x + 0.5, y + 0.5, call.frontFace === 'cw'),
          ...lane(i),
        };
        return /** @type {Values} */ (
          x < width && y < height ? inputs : { ...inputs, helper: [1], sample_mask: [0] }
        );
      });
      return quad.some(({ helper }) => !helper[0]) ? quad : [];
    }),
  );
  const shaded = await fragment.run(pixels, 4);

  for (const [i, name] of targets.entries()) {
    const key = name === 'SV_Depth' ? 'depth' : `color ${name.slice('SV_Target'.length)}`;
    const words = firstLevel(memory.blocks[blocks[i]]).fill(0);
    const texels = resources[name].texture?.format.endsWith('int')
      ? words
      : new Float32Array(words.buffer, words.byteOffset, words.length);
    for (const [pixel, outputs] of shaded.entries()) {
      const [x, y, z] = pixels[pixel].position;
      const value = key === 'depth' ? [Math.min(Math.max(outputs.depth?.[0] ?? z, 0), 1)] : outputs[key];
      if (value && !outputs.helper[0] && (outputs.sample_mask?.[0] ?? 1) & 1)
        texels.set(value, (Math.floor(y) * width + Math.floor(x)) * 4);
    }
  }
}
