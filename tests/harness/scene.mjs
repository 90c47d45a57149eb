// Matches a scene's names with reflection's, for any target's runner.
/** @import { Draw, Json } from './types.js' */
import { canonicalSemantic } from './case.mjs';

/** What a case calls one of reflection's bindings. @param {Json} slot */
export function resourceName({ name, element, role }) {
  const indexed = element === undefined ? name : `${name}[${element}]`;
  return role === 'resource' || role === 'push-constants' ? indexed : `${indexed}.${role}`;
}

/** The vertex buffer for each input of a vertex entry point. @param {Json} entry @param {Draw} draw */
export function attributeData(entry, draw) {
  /** @type {Json[]} */
  const inputs = entry.inputs.filter((/** @type {Json} */ input) => input.location !== undefined);
  return inputs.map((input) => {
    const semantic = canonicalSemantic(`${input.semantic}${input.semanticIndex ?? ''}`);
    const bytes = draw.attributes[semantic];
    if (!bytes) throw new Error(`the case has no 'vertex ${semantic}'`);
    const width = draw.widths?.[semantic];
    /** @type {GPUVertexFormat} */
    const format = width ? `float32x${width}`.replace('x1', '') : input.format;
    return { location: input.location, format, bytes, stride: bytes.length / draw.vertices };
  });
}
