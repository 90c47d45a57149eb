// MSL is compiled by clang against a stand-in for Metal's library and run on the CPU; docs/msl.md says what that proves.
// Where Apple's compiler is installed, it validates the output too.
/** @import { Implementation, Job, Outcome, Target } from '../harness/types.js' */
import { spawnSync } from 'node:child_process';
import { checkDeclarations } from './metal/declarations.mjs';
import { Memory, withStages } from './metal/machine.mjs';
import { dispatch, draw } from './metal/pipeline.mjs';
import { adapt, withLibrary } from './metal/toolchain.mjs';

/** Rejects with what the stand-in finds wrong. @param {string} code @param {string} version */
export async function validate(code, version) {
  requireSoundDeclarations(code);
  await withLibrary({ code: adapt(code), version, action: 'check' }, async () => {});
}

/** @param {string} code */
function requireSoundDeclarations(code) {
  const complaints = checkDeclarations(code);
  if (complaints.length > 0) throw new Error(complaints.join('\n'));
}

/** @param {Job} job */
const sourcesOf = ({ programs }) =>
  programs.map(({ files, reflection }) => ({
    code: (reflection.entryPoints[0].msl.preamble ?? '') + Object.values(files)[0],
    version: reflection.msl.version,
  }));

/** @param {Job} job @returns {Promise<Outcome>} */
async function runOnStandIn(job) {
  const { scene } = job;
  for (const { code, version } of sourcesOf(job))
    await (scene ? requireSoundDeclarations(code) : validate(code, version));
  if (!scene) return {};
  const memory = new Memory(scene);
  await withStages(job.programs, memory, async (stages) => {
    const [kernels, vertices, fragments] = ['kernel', 'vertex', 'fragment'].map((kind) =>
      stages.filter(({ entry }) => entry.stage === kind),
    );
    if (scene.draw) return draw(memory, vertices[0], fragments[0], scene.draw);
    for (const kernel of kernels) await dispatch(kernel, scene.dispatch);
  });
  return { readBack: Object.fromEntries(scene.readBack.map((name) => [name, memory.read(name)])) };
}

/** @param {Job} job @returns {Promise<Outcome>} */
async function runApplesCompiler(job) {
  for (const { code, version } of sourcesOf(job)) {
    const standard = `-std=${version === '2.4' ? 'macos-' : ''}metal${version}`;
    const { status, stderr } = spawnSync(
      'xcrun',
      ['metal', '-x', 'metal', standard, '-c', '-', '-o', '/dev/null'],
      { input: code, encoding: 'utf8' },
    );
    if (status !== 0) return { error: stderr };
  }
  return {};
}

/** @type {Implementation[]} */
const implementations = [
  {
    name: 'stand-in',
    run: (job) => runOnStandIn(job).catch((error) => ({ error: error.message })),
    close() {},
  },
];
if (spawnSync('xcrun', ['metal', '--version']).status === 0) {
  implementations.push({ name: 'metal', onlyValidates: true, run: runApplesCompiler, close() {} });
}

/** @type {Target[]} */
export default [{ name: 'msl', extension: '.metal', batchSize: 24, implementations }];
