// Usage: node tests/conformance.mjs FOLDER [REGEX]
// Runs the `.test` files of LLVM's offload test suite in FOLDER, as WGSL and as MSL.
/** @import { Case, Draw, Json, Program, Resource, Scene, Target, Value } from './harness/types.js' */
import fs from 'node:fs';
import path from 'node:path';
import yaml from 'yaml';
import { canonicalSemantic, splitWords } from './harness/case.mjs';
import { compile, inTemporaryFolder } from './harness/compiler.mjs';
import { judge, Score } from './harness/judge.mjs';
import { needsShaderSampler, samplerResources } from './harness/sampler.mjs';
import { encode } from './harness/values.mjs';
import metal from './targets/msl.mjs';
import webgpu from './targets/wgsl.mjs';

const targets = [...webgpu, ...metal];

/** @type {Record<string, string>} */
const scalarTypes = { Float32: 'f32', Depth32: 'f32', Int32: 'i32', UInt32: 'u32', Hex32: 'u32' };
/** @type {Record<string, string>} */
const addressModes = { Clamp: 'clamp-to-edge', Repeat: 'repeat', Mirror: 'mirror-repeat', Border: 'border' };

/** @param {string} text @returns {Record<string, string>} */
function splitParts(text) {
  const [, ...pieces] = text.split(/^(?:#|\/\/)--- (\S+)\s*\n/m);
  return Object.fromEntries(pieces.flatMap((piece, i) => (i % 2 ? [] : [[piece, pieces[i + 1]]])));
}

/** A buffer's values, under the name of each element if it is an array.
 * @param {Json} buffer @param {string} name @param {number} [ulps] @returns {[string, Value[]][]}
 */
function elementsOf(buffer, name, ulps = 0) {
  const type = scalarTypes[buffer.Format];
  const filled = Array(Math.ceil((buffer.FillSize ?? 0) / 4)).fill(buffer.FillValue ?? 0);
  const toValues = (/** @type {number[]} */ data = filled) =>
    data.map((value) => ({ type, value, tolerance: ulps * Math.abs(value) * 2 ** -23 }));
  if (!buffer.ArraySize) return [[name, toValues(buffer.Data)]];
  return Array.from({ length: buffer.ArraySize }, (_, i) => [`${name}[${i}]`, toValues(buffer.Data?.[i])]);
}

/** @param {Json} buffer @returns {Resource['texture']} */
function textureShape({ Format, Channels, OutputProps: size }) {
  if (!size) return undefined;
  const kind = { f32: 'float', i32: 'sint', u32: 'uint' }[scalarTypes[Format]];
  const format = Format === 'Depth32' ? 'depth32float' : `${'rgba'.slice(0, Channels ?? 1)}32${kind}`;
  return {
    format: /** @type {GPUTextureFormat} */ (format),
    size: [size.Width, size.Height, size.Depth],
    mips: size.MipLevels ?? 1,
    samples: 1,
  };
}

/** @param {Json} sampler */
function toSettings({ Address = 'Clamp', MinFilter = 'Linear', MagFilter = 'Linear', ComparisonOp }) {
  const address = addressModes[Address];
  if (!address) throw new Error(`the address mode '${Address}' is not known`);
  const [min, mag] = [MinFilter.toLowerCase(), MagFilter.toLowerCase()];
  return { address, min, mag, compare: ComparisonOp?.toLowerCase() };
}

/** @param {Json[]} attributes @param {Json} buffer @returns {Draw} */
function toDraw(attributes, buffer) {
  const stride = (buffer.Stride ?? buffer.Channels * 4) / 4;
  const [[, values]] = elementsOf(buffer, '');
  const bySemantic = (/** @type {(attribute: Json) => Json} */ convert) =>
    Object.fromEntries(
      attributes.map((attribute) => [canonicalSemantic(attribute.Name), convert(attribute)]),
    );
  return {
    vertices: values.length / stride,
    instances: 1,
    topology: 'triangle-list',
    frontFace: 'ccw',
    widths: bySemantic(({ Channels }) => Channels),
    attributes: bySemantic(({ Offset, Channels }) =>
      encode(values.filter((_, i) => i % stride >= Offset / 4 && i % stride < Offset / 4 + Channels)),
    ),
  };
}

/** The suite binds by register, and its names need not be the shader's. @param {Json} pipeline @param {Program[]} programs */
function shaderNames(pipeline, programs) {
  /** @type {Json[]} */
  const slots = programs
    .flatMap(({ reflection }) => reflection.entryPoints)
    .flatMap(({ bindings }) => bindings);
  /** @type {Record<string, string>} */
  const names = { [pipeline.Bindings?.RenderTarget]: 'SV_Target0' };
  for (const { Name, Kind, DirectXBinding } of pipeline.DescriptorSets.flatMap(
    (/** @type {Json} */ set) => set.Resources,
  )) {
    const letter = Kind.startsWith('RW')
      ? 'u'
      : Kind.startsWith('Sampler')
        ? 's'
        : Kind.startsWith('Constant')
          ? 'b'
          : 't';
    const register = `${letter}${DirectXBinding.Register}`;
    names[Name] =
      slots.find((slot) => slot.register === register && slot.space === DirectXBinding.Space)?.name ?? Name;
  }
  return names;
}

/** @param {Json} pipeline @param {Program[]} programs @param {string} script The lines after the last part. */
function toScene(pipeline, programs, script) {
  const names = shaderNames(pipeline, programs);
  const buffer = (/** @type {string} */ name) =>
    pipeline.Buffers.find((/** @type {Json} */ each) => each.Name === name);
  /** @type {Case['expected']} */
  const expected = {};
  for (const { Actual, Expected, ULPT } of pipeline.Results ?? []) {
    Object.assign(expected, Object.fromEntries(elementsOf(buffer(Expected), names[Actual], ULPT)));
  }
  for (const [, name, data] of script.matchAll(/CHECK: Name: *(\w+)[^[]*Data: *(\[[^\]]*\])/g)) {
    const printed = { ...buffer(name), Data: yaml.parse(data.replace(/# CHECK[\w-]*:/g, '')) };
    Object.assign(expected, Object.fromEntries(elementsOf(printed, names[name], 16)));
  }
  if (Object.keys(expected).length === 0) throw new Error('found no expected values');

  /** @type {Scene} */
  const scene = {
    resources: {},
    overrides: {},
    dispatch: pipeline.DispatchParameters?.DispatchGroupCount ?? [1, 1, 1],
    readBack: Object.keys(expected),
  };
  for (const each of pipeline.Buffers.filter((/** @type {Json} */ { Name }) => Name in names)) {
    for (const [name, values] of elementsOf(each, names[each.Name])) {
      scene.resources[name] = { bytes: encode(values), texture: textureShape(each) };
    }
  }
  for (const sampler of pipeline.Samplers ?? [])
    Object.assign(scene.resources, samplerResources(names[sampler.Name], toSettings(sampler)));
  if (pipeline.Bindings)
    scene.draw = toDraw(pipeline.Bindings.VertexAttributes, buffer(pipeline.Bindings.VertexBuffer));
  return { scene, expected };
}

/** Each stage alone, as the suite does, but for those that the target can only have together.
 * @param {string[][]} commands @param {Target} target
 */
function compileStages(commands, target) {
  const alone = commands.map((args) => compile(args, target));
  const needsLinking = alone.some(({ stderr }) => stderr.includes('[cull-needs-pixel-shader]'));
  return (needsLinking ? [compile(commands.flat(), target)] : alone).map(({ program, stderr }) => {
    if (!program) throw new Error(stderr);
    return program;
  });
}

/** @param {string} text @param {Target} target */
function runTest(text, target) {
  const parts = splitParts(text);
  const commands = [...parts.end.matchAll(/RUN: %dxc_target (.*) -Fo \S+ %t\/(\S+)/g)];
  const [, pipelineFile] = /%offloader %t\/(\S+)/.exec(parts.end) ?? [];
  const pipeline = yaml.parse(parts[pipelineFile]);
  const samplerFlags = (pipeline.Samplers ?? []).flatMap((/** @type {Json} */ sampler) =>
    needsShaderSampler(toSettings(sampler).address) ? ['--shader-sampler', sampler.Name] : [],
  );
  const programs = inTemporaryFolder(parts, (folder) =>
    compileStages(
      commands.map(([, flags, file]) => [...splitWords(flags), ...samplerFlags, path.join(folder, file)]),
      target,
    ),
  );
  const { scene, expected } = toScene(pipeline, programs, parts.end);
  return judge(target, { target: target.name, programs, scene }, expected);
}

const [folder, pattern = ''] = process.argv.slice(2);
const score = new Score();
for (const name of fs.readdirSync(folder).filter((each) => each.endsWith('.test') && each.match(pattern))) {
  const text = fs.readFileSync(path.join(folder, name), 'utf8');
  for (const target of targets)
    await score.recordOn(target, `${name} ${target.name}`, () => runTest(text, target));
}
await score.finish('conformance', targets);
