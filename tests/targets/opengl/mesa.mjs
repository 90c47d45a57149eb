// The child process that runs GLSL on Mesa's software renderer, through EGL, behind WebGL2's method names.
/** @import { Json } from '../../harness/types.js' */
import koffi from 'koffi';
import { serveJobs } from '../../harness/worker.mjs';
import { GL } from './constants.mjs';
import { runJob } from './scene.mjs';

const egl = koffi.load('libEGL.so.1');
const library = koffi.load('libOpenGL.so.0');

const surfacelessPlatform = 0x31dd;
const display = egl.func('void* eglGetPlatformDisplay(uint, void*, void*)')(surfacelessPlatform, null, null);
if (!egl.func('uint eglInitialize(void*, void*, void*)')(display, null, null))
  throw new Error('EGL did not start');

/** @type {Record<string, string>} */
const parameterTypes = { i: 'int', u: 'uint', z: 'intptr_t', p: 'void*', s: 'str' };

/** A letter for each parameter, then after `>` one for the result. */
const signatures = `
  activeTexture:u attachShader:uu bindBuffer:uu bindBufferBase:uuu bindFramebuffer:uu bindImageTexture:uuiiiuu
  bindSampler:uu bindTexture:uu bindVertexArray:u bufferData:uzpu compileShader:u createProgram:>u createShader:u>u
  deleteProgram:u deleteShader:u depthFunc:u disable:u dispatchCompute:uuu drawArraysInstanced:uiii drawBuffers:ip
  enable:u enableVertexAttribArray:u framebufferTexture2D:uuuui framebufferTextureLayer:uuuii frontFace:u
  getActiveUniformBlockiv:uuup getError:>u getProgramiv:uup getShaderiv:uup getUniformBlockIndex:us>u
  getUniformLocation:us>i linkProgram:u mapBufferRange:uzzu>p memoryBarrier:u pixelStorei:ui drawElementsInstanced:uiuzi
  readPixels:iiiiuup sampleMaski:uu samplerParameteri:uui texStorage2D:uiuii texStorage2DMultisample:uiuiii
  texStorage3D:uiuiii texStorage3DMultisample:uiuiiii texSubImage2D:uiiiiiuup texSubImage3D:uiiiiiiiuup
  uniformBlockBinding:uuu unmapBuffer:u useProgram:u vertexAttribIPointer:uiuiz vertexAttribPointer:uiuiiz
  viewport:iiii`;

/** @param {string} name @param {string} signature @returns {Json} */
function load(name, signature) {
  const [parameters, result] = signature.split('>');
  const types = Array.from(parameters, (letter) => parameterTypes[letter]);
  return library.func(`gl${name[0].toUpperCase()}${name.slice(1)}`, parameterTypes[result] ?? 'void', types);
}

const native = Object.fromEntries(
  Array.from(signatures.matchAll(/(\w+):(\S+)/g), ([, name, signature]) => [name, load(name, signature)]),
);
const shaderSource = library.func('void glShaderSource(uint, int, const char**, void*)');

/** What a function leaves in its last parameter. @param {Json} getter @param {number[]} args */
function output(getter, ...args) {
  const value = new Int32Array(1);
  getter(...args, value);
  return value[0];
}

/** @type {Record<string, (...args: Json[]) => Json>} */
const gl = {
  ...native,
  shaderSource: (shader, code) => shaderSource(shader, 1, [code], null),
  bufferData: (target, bytes, usage) => native.bufferData(target, bytes.length, bytes, usage),
  drawBuffers: (buffers) => native.drawBuffers(buffers.length, Uint32Array.from(buffers)),
  getShaderParameter: (...args) => output(native.getShaderiv, ...args),
  getProgramParameter: (...args) => output(native.getProgramiv, ...args),
  getActiveUniformBlockParameter: (...args) => output(native.getActiveUniformBlockiv, ...args),
  getBufferSubData(target, offset, bytes) {
    const forReading = 1;
    const memory = native.mapBufferRange(target, offset, bytes.length, forReading);
    bytes.set(koffi.decode(memory, 'uint8_t', bytes.length));
    native.unmapBuffer(target);
  },
};
for (const kind of ['Buffer', 'Framebuffer', 'Sampler', 'Texture', 'VertexArray']) {
  const [generate, remove] = [load(`gen${kind}s`, 'ip'), load(`delete${kind}s`, 'ip')];
  gl[`create${kind}`] = () => output(generate, 1);
  gl[`delete${kind}`] = (handle) => remove(1, Int32Array.of(handle));
}
for (const kind of ['Shader', 'Program']) {
  const getLog = load(`get${kind}InfoLog`, 'uipp');
  gl[`get${kind}InfoLog`] = (handle) => {
    const text = Buffer.alloc(4096);
    getLog(handle, text.length, null, text);
    return text.toString('utf8', 0, text.indexOf(0));
  };
}
for (const width of [1, 2, 3, 4]) {
  for (const [suffix, array] of Object.entries({ f: Float32Array, i: Int32Array, ui: Uint32Array })) {
    const set = load(`uniform${width}${suffix}v`, 'iip');
    gl[`uniform${width}${suffix}v`] = (location, values) =>
      set(location, values.length / width, new array(values));
  }
  for (const rows of width > 1 ? [2, 3, 4] : []) {
    const name = `uniformMatrix${width}${rows === width ? '' : `x${rows}`}fv`;
    const set = load(name, 'iiip');
    gl[name] = (location, _, values) =>
      set(location, values.length / width / rows, 0, new Float32Array(values));
  }
}

const isDesktop = process.argv[2] === 'desktop';
const [openGlEs, openGl, majorVersion, minorVersion, end] = [0x30a0, 0x30a2, 0x3098, 0x30fb, 0x3038];
egl.func('uint eglBindAPI(uint)')(isDesktop ? openGl : openGlEs);
const attributes = Int32Array.of(majorVersion, isDesktop ? 4 : 3, minorVersion, isDesktop ? 5 : 1, end);
const context = egl.func('void* eglCreateContext(void*, void*, void*, int*)')(
  display,
  null,
  null,
  attributes,
);
if (!context) throw new Error('Mesa gave no context');
egl.func('uint eglMakeCurrent(void*, void*, void*, void*)')(display, null, null, context);
if (isDesktop) {
  gl.enable(GL.TEXTURE_CUBE_MAP_SEAMLESS);
  gl.enable(GL.PROGRAM_POINT_SIZE);
}

// The older versions draw as to a window and the newer as to a texture, so each drawing case checks both.
await serveJobs(async (job) => runJob(gl, job, /300|330/.test(job.target)));
