// OpenGL's numbers for the names that the runner uses. WebGL2 shares them.
export const GL = {
  POINTS: 0,
  LINES: 1,

  TRIANGLES: 4,

  NEVER: 0x200,
  ALWAYS: 0x207,
  CW: 0x900,
  CCW: 0x901,
  DEPTH_TEST: 0xb71,
  UNPACK_ALIGNMENT: 0xcf5,
  PACK_ALIGNMENT: 0xd05,
  TEXTURE_2D: 0xde1,
  BYTE: 0x1400,
  UNSIGNED_BYTE: 0x1401,
  SHORT: 0x1402,
  UNSIGNED_SHORT: 0x1403,
  INT: 0x1404,
  UNSIGNED_INT: 0x1405,
  FLOAT: 0x1406,
  HALF_FLOAT: 0x140b,
  DEPTH: 0x1801,
  DEPTH_COMPONENT: 0x1902,
  RED: 0x1903,
  RGBA: 0x1908,
  NEAREST: 0x2600,
  LINEAR: 0x2601,
  NEAREST_MIPMAP_NEAREST: 0x2700,
  TEXTURE_MAG_FILTER: 0x2800,
  TEXTURE_MIN_FILTER: 0x2801,
  TEXTURE_WRAP_S: 0x2802,
  TEXTURE_WRAP_T: 0x2803,
  REPEAT: 0x2901,
  CLIP_DISTANCE0: 0x3000,
  TEXTURE_3D: 0x806f,
  TEXTURE_WRAP_R: 0x8072,
  CLAMP_TO_EDGE: 0x812f,
  RG: 0x8227,
  RG_INTEGER: 0x8228,
  MIRRORED_REPEAT: 0x8370,
  TEXTURE0: 0x84c0,
  TEXTURE_CUBE_MAP: 0x8513,
  TEXTURE_CUBE_MAP_POSITIVE_X: 0x8515,
  PROGRAM_POINT_SIZE: 0x8642,
  TEXTURE_COMPARE_MODE: 0x884c,
  TEXTURE_COMPARE_FUNC: 0x884d,
  COMPARE_REF_TO_TEXTURE: 0x884e,
  TEXTURE_CUBE_MAP_SEAMLESS: 0x884f,
  ARRAY_BUFFER: 0x8892,
  ELEMENT_ARRAY_BUFFER: 0x8893,
  READ_WRITE: 0x88ba,
  STATIC_DRAW: 0x88e4,
  UNIFORM_BUFFER: 0x8a11,
  UNIFORM_BLOCK_DATA_SIZE: 0x8a40,
  FRAGMENT_SHADER: 0x8b30,
  VERTEX_SHADER: 0x8b31,
  COMPILE_STATUS: 0x8b81,
  LINK_STATUS: 0x8b82,
  TEXTURE_2D_ARRAY: 0x8c1a,
  COLOR_ATTACHMENT0: 0x8ce0,
  DEPTH_ATTACHMENT: 0x8d00,
  FRAMEBUFFER: 0x8d40,
  RED_INTEGER: 0x8d94,
  RGBA_INTEGER: 0x8d99,

  SAMPLE_MASK: 0x8e51,
  TEXTURE_CUBE_MAP_ARRAY: 0x9009,
  SHADER_STORAGE_BUFFER: 0x90d2,
  TEXTURE_2D_MULTISAMPLE: 0x9100,
  TEXTURE_2D_MULTISAMPLE_ARRAY: 0x9102,
  COMPUTE_SHADER: 0x91b9,
  INVALID_INDEX: 0xffffffff,
  ALL_BARRIER_BITS: 0xffffffff,
};

/** @param {string} name */
export const enumNamed = (name) => GL[/** @type {keyof GL} */ (name)];

/** By WebGPU's name: the internal formats with one, two and four channels, and the type of a channel.
 * @type {Record<string, number[]>}
 */
const formatFamilies = {
  '8unorm': [0x8229, 0x822b, 0x8058, GL.UNSIGNED_BYTE],
  '8snorm': [0x8f94, 0x8f95, 0x8f97, GL.BYTE],
  '8uint': [0x8232, 0x8238, 0x8d7c, GL.UNSIGNED_BYTE],
  '8sint': [0x8231, 0x8237, 0x8d8e, GL.BYTE],
  '16unorm': [0x822a, 0x822c, 0x805b, GL.UNSIGNED_SHORT],
  '16snorm': [0x8f98, 0x8f99, 0x8f9b, GL.SHORT],
  '16uint': [0x8234, 0x823a, 0x8d76, GL.UNSIGNED_SHORT],
  '16sint': [0x8233, 0x8239, 0x8d88, GL.SHORT],
  '16float': [0x822d, 0x822f, 0x881a, GL.HALF_FLOAT],
  '32uint': [0x8236, 0x823c, 0x8d70, GL.UNSIGNED_INT],
  '32sint': [0x8235, 0x823b, 0x8d82, GL.INT],
  '32float': [0x822e, 0x8230, 0x8814, GL.FLOAT],
};

/** @type {Record<string, { internal: number, format: number, type: number, size: number }>} */
const otherFormats = {
  depth16unorm: { internal: 0x81a5, format: GL.DEPTH_COMPONENT, type: GL.UNSIGNED_SHORT, size: 2 },
  depth32float: { internal: 0x8cac, format: GL.DEPTH_COMPONENT, type: GL.FLOAT, size: 4 },
};

/** How OpenGL names a WebGPU texture format. @param {string} name */
export function describeFormat(name) {
  if (otherFormats[name]) return otherFormats[name];
  const [, channels, family] = /^(rgba|rg|r)(\d+[a-z]+)$/.exec(name) ?? [];
  if (!formatFamilies[family]) throw new Error(`the OpenGL runner has no format '${name}'`);
  const column = ['r', 'rg', 'rgba'].indexOf(channels);
  const formats = name.endsWith('int')
    ? [GL.RED_INTEGER, GL.RG_INTEGER, GL.RGBA_INTEGER]
    : [GL.RED, GL.RG, GL.RGBA];
  return {
    internal: formatFamilies[family][column],
    format: formats[column],
    type: formatFamilies[family][3],
    size: (channels.length * Number.parseInt(family, 10)) / 8,
  };
}

/** WebGL2 wants an array of the channel's own type. @param {number} type @param {Uint8Array} bytes */
export function viewAs(type, bytes) {
  const arrays = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array];
  return new (arrays[type - GL.BYTE] ?? Uint16Array)(bytes.slice().buffer);
}
