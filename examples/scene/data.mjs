// The scene's bytes, which are the same for WebGPU and WebGL2.

export const shadowSize = 1024;
export const patternSize = 64;
/** @type {[number, number, number, number]} */
export const skyColor = [0.55, 0.7, 0.9, 1];

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
/** @type {(a: number[], b: number[]) => number[]} */
const cross = (a, b) => a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
/** @type {(v: number[], factor: number) => number[]} */
const scale = (v, factor) => v.map((x) => x * factor);
/** @type {(v: number[]) => number[]} */
const normalize = (v) => scale(v, 1 / Math.hypot(...v));

/** The rows of a left-handed view of the origin. @param {number[]} eye */
function lookAtOrigin(eye) {
  const forward = normalize(scale(eye, -1));
  const right = normalize(cross([0, 1, 0], forward));
  return [right, cross(forward, right), forward].map((axis) => [...axis, -dot(axis, eye)]);
}

/** The `Frame` constant buffer. Depths run from 0 to 1. @param {number} width @param {number} height */
export function frame(width, height) {
  const [near, far, zoom] = [1, 40, 2.2];
  const [x, y, z] = lookAtOrigin([5, 6, -10]);
  const depth = scale([...z.slice(0, 3), z[3] - near], far / (far - near));
  const camera = [...scale(x, (zoom * height) / width), ...scale(y, zoom), ...depth, ...z];

  const toSun = normalize([-4, 6, -2]);
  const [sunX, sunY, sunZ] = lookAtOrigin(scale(toSun, 12));
  const sun = [...scale(sunX, 1 / 8), ...scale(sunY, 1 / 8), ...scale(sunZ, 1 / 24), 0, 0, 0, 1];
  return Float32Array.of(...camera, ...sun, ...toSun, height);
}

const floor = [0, -0.7, 0, 0, 5, 0.2, 5, 0.85, 0.85, 0.8];
const ring = Array.from({ length: 7 }, (_, i) => {
  const [angle, height] = [i * 0.9, 0.5 + i * 0.17];
  const tint = [0, 2, 4].map((phase) => 0.65 + 0.35 * Math.cos(angle + phase));
  return [3 * Math.sin(angle), height - 0.5, -3 * Math.cos(angle), angle, 0.6, height, 0.6, ...tint];
});
export const boxCount = 1 + ring.length;
/** The `Boxes` structured buffer. */
export const boxes = Float32Array.from([floor, ...ring].flat());

/** Position, normal and texture coordinates. Front faces are clockwise. */
export const cube = Float32Array.from(
  [0, 1, 2, 3, 4, 5].flatMap((face) => {
    const normal = [0, 1, 2].map((axis) => (axis === face >> 1 ? 1 - 2 * (face & 1) : 0));
    const up = normal[1] ? [0, 0, 1] : [0, 1, 0];
    const right = cross(normal, up);
    return [0, 1, 2, 2, 1, 3].flatMap((corner) => {
      const [u, v] = [corner & 1, corner >> 1];
      return [...normal.map((n, i) => n + (2 * u - 1) * right[i] + (1 - 2 * v) * up[i]), ...normal, u, v];
    });
  }),
);
export const vertexCount = 36;
export const vertexStride = 32;
/** By location: how many floats, and their offset in bytes. */
export const attributes = [
  { floats: 3, offset: 0 },
  { floats: 3, offset: 12 },
  { floats: 2, offset: 24 },
];

/** A letter F, top row first, which shows any flip. */
export const pattern = Uint8Array.from({ length: patternSize ** 2 * 4 }, (_, i) => {
  const glyph = [0x00, 0x3e, 0x20, 0x3c, 0x20, 0x20, 0x20, 0x00];
  const [x, y] = [(i >> 2) % patternSize, Math.floor((i >> 2) / patternSize)];
  const isInk = (glyph[((y * 8) / patternSize) | 0] << ((x * 8) / patternSize)) & 0x80;
  return isInk && i % 4 < 3 ? 130 : 255;
});
