// Runs the cases under tests/cases; see README.md.
/** @import { Case, Target } from './harness/types.js' */
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { namesTarget, parseCase, splitWords } from './harness/case.mjs';
import { checkDiagnostics, checkReflection, checkText, parseDiagnostics } from './harness/checks.mjs';
import { compile, projectFiles, readProjectFile, refract } from './harness/compiler.mjs';
import { judge, loadTargets, Score } from './harness/judge.mjs';
import { librarySources } from './harness/layers.mjs';

const { values: options, positionals: patterns } = parseArgs({
  allowPositionals: true,
  options: {
    target: { type: 'string' },
    on: { type: 'string' },
    flags: { type: 'string' },
    show: { type: 'boolean' },
  },
});

/** The codes of the diagnostics that cases expected and got. @type {Set<string>} */
const provokedCodes = new Set();

/** @param {Case} test @param {string} target @param {{ status: number, stderr: string }} result */
function checkMessages(test, target, { status, stderr }) {
  const expected = test.diagnostics.filter((each) => !each.target || namesTarget(each.target, target));
  const reported = parseDiagnostics(stderr);
  const complaints = checkDiagnostics(reported, expected);
  const expectedStatus = expected.some(({ severity }) => severity === 'error') ? 1 : 0;
  if (complaints.length === 0 && status !== expectedStatus)
    complaints.push(`exit status ${status}\n${stderr}`);
  for (const { severity, text } of reported) {
    const code = /\[([\w-]+)\]$/.exec(text)?.[1];
    if (code && expected.some((each) => each.severity === severity)) provokedCodes.add(code);
  }
  return complaints;
}

/** @param {Case} test @param {string[]} args @param {Target} target */
function checkPrintedText(test, args, target) {
  const result = refract([...args, '--verify-ir', '--target', target.name]);
  if (options.show) console.log(result.stderr + result.stdout);
  return [...checkMessages(test, target.name, result), ...checkText(result.stdout, test.textChecks)];
}

/** @param {Case} test @param {string[]} args @param {Target} target */
async function checkCompiled(test, args, target) {
  const { program, ...result } = compile(args, target);
  const code = Object.values(program?.files ?? {}).join('\n');
  if (options.show) console.log(result.stderr + code);
  const complaints = checkMessages(test, target.name, result);
  if (!program) return complaints;
  const textChecks = test.textChecks.filter(
    ({ subject }) => subject === 'output' || namesTarget(subject, target.name),
  );
  // Reflection has a part for each target; a check of one target's part applies to that target alone.
  const reflectionChecks = test.reflectionChecks.filter((check) => {
    const family = /\b(wgsl|glsl|msl)\b/.exec(JSON.stringify(check))?.[1];
    return !family || namesTarget(family, target.name);
  });
  return [
    ...complaints,
    ...checkText(code, textChecks),
    ...checkReflection(program.reflection, reflectionChecks),
    ...(await judge(target, { target: target.name, programs: [program], scene: test.scene }, test.expected)),
  ];
}

/** @param {Case} _test @param {string[]} args @param {Target} target */
function checkSameBytes(_test, args, target) {
  const command = [...args, '--verify-ir', '--target', target.name, '--reflect', '-'];
  assert.deepEqual(refract(command), refract(command, { program: process.env.SAME_AS }));
  return [];
}

/** @param {Case} test */
const printsText = (test) => test.flags.some((flag) => flag === '-P' || flag.startsWith('--dump'));

/** @param {Case} test @param {Target[]} targets */
function targetsFor(test, targets) {
  const chosen = targets.filter((target) => {
    const isThis = (/** @type {string} */ name) => namesTarget(name, target.name);
    const isListed = test.targets.length === 0 || test.targets.some(isThis);
    return isListed && !test.except.some(isThis) && (target.accepts?.(test) ?? true);
  });
  const failsEverywhere = test.diagnostics.some(({ severity, target }) => severity === 'error' && !target);
  return failsEverywhere || printsText(test) ? chosen.slice(0, 1) : chosen;
}

function checkEveryCodeIsTested() {
  const otherTests = projectFiles('tests', /(_test\.cpp|\.test\.mjs|packages\.mjs)$/)
    .map((file) => readProjectFile(file))
    .join('\n');
  return librarySources.flatMap((file) =>
    Array.from(readProjectFile(file).matchAll(/\b(?:Error|Warning)(?:<\d*>)? \w+\s*\{\s*"([\w-]+)"/g))
      .filter(
        ([, code]) => !provokedCodes.has(code) && !new RegExp(`["'[]${code}["'\\]\\\\]`).test(otherTests),
      )
      .map(([, code]) => `${file}: ${code}`),
  );
}

const targets = await loadTargets();
for (const target of targets) {
  target.implementations = target.implementations.filter(({ name }) => name === (options.on ?? name));
}
const isWanted = (/** @type {Target} */ { name, implementations }) =>
  namesTarget(options.target ?? name, name) && implementations.length > 0;

const score = new Score();
const folders = ['examples', 'web/playground/examples', 'tests/cases'];
for (const path of folders.flatMap((folder) => projectFiles(folder, /^(?!.*subprojects).*\.hlsl$/))) {
  if (patterns.length > 0 && !patterns.some((pattern) => new RegExp(pattern).test(path))) continue;
  /** @type {Case} */
  let test;
  /** @type {Target[]} */
  let chosen;
  try {
    test = parseCase(path, readProjectFile(path));
    chosen = targetsFor(test, targets);
    if (chosen.length === 0) throw new Error('no target takes this case');
  } catch (error) {
    await score.record(path, () => [String(error)]);
    continue;
  }
  const check = process.env.SAME_AS ? checkSameBytes : printsText(test) ? checkPrintedText : checkCompiled;
  for (const variant of [[], ...test.variants]) {
    const args = [path, '-I', 'tests/include', ...test.flags, ...variant, ...splitWords(options.flags ?? '')];
    for (const target of chosen.filter(isWanted)) {
      await score.recordOn(target, [path, target.name, ...variant].join(' '), () =>
        check(test, args, target),
      );
    }
  }
}
if (process.argv.length === 2 && !process.env.SAME_AS)
  await score.record('diagnostics with no test', checkEveryCodeIsTested);
await score.finish('cases', targets);
