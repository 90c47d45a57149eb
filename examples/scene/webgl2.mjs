// Draws the scene with WebGL2. Every name comes from reflection; docs/glsl.md explains each step.
import * as data from './data.mjs';

/**
 * @param {HTMLCanvasElement} canvas
 * @param {any} reflection
 * @param {(entry: string) => Promise<string>} readGlsl
 */
export async function drawWithWebGl2(canvas, reflection, readGlsl) {
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('this browser has no WebGL2');

  /** @param {number} internalFormat @param {number} width @param {number} height @param {[number, number, ArrayBufferView]} [texels] */
  const createTexture = (internalFormat, width, height, texels) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, internalFormat, width, height);
    if (texels) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, ...texels);
    return texture;
  };
  /** @param {number} filter */
  const createSampler = (filter) => {
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter);
    return sampler;
  };

  const words = new Uint32Array(data.boxes.buffer);
  /** @type {Record<string, WebGLTexture>} */
  const textures = {
    Boxes: createTexture(gl.R32UI, words.length, 1, [gl.RED_INTEGER, gl.UNSIGNED_INT, words]),
    Pattern: createTexture(gl.RGBA8, data.patternSize, data.patternSize, [
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      data.pattern,
    ]),
    ShadowMap: createTexture(gl.DEPTH_COMPONENT32F, data.shadowSize, data.shadowSize),
  };
  /** @type {Record<string, WebGLSampler>} */
  const samplers = { Smooth: createSampler(gl.LINEAR), NoFarther: createSampler(gl.LINEAR) };
  gl.samplerParameteri(samplers.NoFarther, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.samplerParameteri(samplers.NoFarther, gl.TEXTURE_COMPARE_FUNC, gl.LEQUAL);
  const nearest = createSampler(gl.NEAREST);

  const frameBinding = 0;
  gl.bindBufferBase(gl.UNIFORM_BUFFER, frameBinding, gl.createBuffer());
  gl.bufferData(gl.UNIFORM_BUFFER, data.frame(canvas.width, canvas.height), gl.STATIC_DRAW);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, data.cube, gl.STATIC_DRAW);
  for (const [location, { floats, offset }] of data.attributes.entries()) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, floats, gl.FLOAT, false, data.vertexStride, offset);
  }

  /** @param {string[]} names The vertex and pixel entry points. @param {WebGLFramebuffer | null} framebuffer */
  const draw = async (names, framebuffer) => {
    const entries = names.map((name) =>
      reflection.entryPoints.find((/** @type {any} */ entry) => entry.name === name),
    );
    const program = gl.createProgram();
    for (const [i, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, await readGlsl(names[i]));
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);

    let unit = 0;
    /** @param {string} name @param {WebGLTexture} texture @param {WebGLSampler} sampler */
    const bindTexture = (name, texture, sampler) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindSampler(unit, sampler);
      gl.uniform1i(gl.getUniformLocation(program, name), unit++);
    };
    for (const entry of entries) {
      for (const { name, glsl } of entry.bindings) {
        if (glsl.kind === 'data-texture') bindTexture(glsl.name, textures[name], nearest);
        if (glsl.kind !== 'uniform-block') continue;
        gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, glsl.name), frameBinding);
      }
      for (const { name, texture, sampler } of entry.glsl.samplers) {
        bindTexture(name, textures[texture.name], samplers[sampler.name]);
      }
      for (const { name, role } of entry.glsl.uniforms) {
        const location = gl.getUniformLocation(program, name);
        if (role === 'to-texture') gl.uniform1i(location, framebuffer ? 1 : 0);
        if (role === 'canvas-height') gl.uniform1f(location, canvas.height);
      }
    }

    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.frontFace(framebuffer ? gl.CCW : gl.CW);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, data.vertexCount, data.boxCount);
  };

  const shadowTarget = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, shadowTarget);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, textures.ShadowMap, 0);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  gl.clearColor(...data.skyColor);
  gl.viewport(0, 0, data.shadowSize, data.shadowSize);
  await draw(['ShadowVS', 'ShadowPS'], shadowTarget);
  gl.viewport(0, 0, canvas.width, canvas.height);
  await draw(['SceneVS', 'ScenePS'], null);
}
