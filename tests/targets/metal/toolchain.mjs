// Compiles MSL with clang, against the stand-in for Metal's library.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { projectFiles, projectRoot, readProjectFile } from '../../harness/compiler.mjs';

const clang = 'clang++-19';
const sources = 'tests/targets/metal';
const cache = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'refract/metal');
const inSources = (/** @type {string} */ file) => path.join(projectRoot, sources, file);

/** Rejects with what the command printed. @param {string} command @param {string[]} args @param {string} [cwd] */
export const execute = (command, args, cwd) =>
  promisify(execFile)(command, args, { cwd, maxBuffer: 1 << 26 }).catch((error) => {
    throw new Error(error.stderr?.replace(/^.*note: .*\n( .*\n)*/gm, '') || error.message);
  });

/** The arguments of clang's front end, which takes many files in one process. @param {string} version */
const dialect = (version) => [
  ...[
    '-cc1',
    '-x',
    'clcpp',
    '-cl-std=clc++2021',
    '-cl-single-precision-constant',
    '-fdeclspec',
    '-O0',
    '-pic-level',
    '2',
  ],
  ...['-mrelocation-model', 'pic', '-mframe-pointer=all', '-ffp-contract=off'],
  ...['-I', inSources('include'), `-D__METAL_VERSION__=${version.replace('.', '')}0`, '-ferror-limit', '4'],
  ...[
    '-Wno-everything',
    '-Werror=return-type',
    '-Werror=c++11-narrowing',
    '-Werror=literal-range',
    '-Werror=unsequenced',
  ],
  ...['-fsanitize=', '-fsanitize-trap='].map(
    (flag) => `${flag}signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,array-bounds`,
  ),
];

/** @type {Map<string, Promise<string>>} */
const built = new Map();

/** A file that is made once for each state of its `inputs`.
 * @param {string} name @param {RegExp} inputs @param {(file: string) => Promise<unknown>} make */
function cached(name, inputs, make) {
  const build = async () => {
    const texts = projectFiles(sources, inputs).map((file) => readProjectFile(file));
    const compiler = (await execute(clang, ['--version'])).stdout;
    const folder = path.join(
      cache,
      createHash('sha1')
        .update(`${projectRoot}${compiler}${dialect('')}${texts}`)
        .digest('hex'),
    );
    const file = path.join(folder, name);
    if (fs.existsSync(file)) return file;
    fs.mkdirSync(folder, { recursive: true });
    await make(`${file}.${process.pid}`);
    fs.renameSync(`${file}.${process.pid}`, file);
    return file;
  };
  if (!built.has(name)) built.set(name, build());
  return /** @type {Promise<string>} */ (built.get(name));
}

/** The program that runs a compiled shader. */
export const host = () =>
  cached('host', /\.(h|cpp)$/, (file) =>
    execute('c++', [
      '-std=c++20',
      '-O1',
      '-fno-omit-frame-pointer',
      '-rdynamic',
      // Flushes denormals, as Metal allows.
      '-l:crtfastmath.o',
      inSources('host.cpp'),
      inSources('sampling.cpp'),
      '-o',
      file,
    ]),
  );

/** @param {string} version */
const header = (version) =>
  cached(`${version}.pch`, /include\/|\.h$/, (file) =>
    execute(clang, [
      ...dialect(version),
      '-emit-pch',
      '-fpch-instantiate-templates',
      '-fno-pch-timestamp',
      inSources('include/metal_stdlib'),
      '-o',
      file,
    ]),
  );

/** Respells what the dialect lacks: function constants, and `?:` between address spaces.
 * @param {string} code @param {Record<string, number>} constants Values, by index.
 */
export function adapt(code, constants = {}) {
  const given = new Set();
  let choices = 0;
  return code
    .replace(/(\w+)\s*\[\[\s*function_constant\((\w+)\)\s*\]\]\s*;/g, (_, name, index) => {
      if (index in constants) given.add(name);
      return `${name} = ${constants[index] ?? 'stand_in::kUndefinedBits'};`;
    })
    .replace(/is_function_constant_defined\((\w+)\)/g, (_, name) => String(given.has(name)))
    .replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|^\s*#\s*(?:if|elif).*|::|[?:]/gm, (token) => {
      if (token !== '?' && (token !== ':' || choices === 0)) return token;
      choices += token === '?' ? 1 : -1;
      return `${token} stand_in::ValueOf() =`;
    });
}

/** @typedef {{ code: string, version: string, action: 'check' | 'build' | 'build-in-step' }} Unit */

/** @type {Record<Unit['action'], string[]>} */
const actions = {
  check: ['-fsyntax-only'],
  build: ['-emit-obj'],
  // The host hears of every basic block, which lets it tell which lanes are active.
  'build-in-step': [
    '-emit-obj',
    '-fsanitize-coverage-type=2',
    '-fsanitize-coverage-trace-pc',
    '-fsanitize-coverage-no-prune',
  ],
};

/** @typedef {{ file: string, done: (outcome: Promise<unknown>) => void }} Request */

/** The files that wait for clang, by its arguments. @type {Map<string, Request[]>} */
const batches = new Map();

/** Compiles `X.metal` to `X.o`, in one process with the other files that are asked for at the same time.
 * @param {string} file @param {Unit} unit
 */
function compileInBatch(file, { version, action }) {
  const key = `${version} ${action}`;
  const compile = async (/** @type {Request[]} */ requests) =>
    execute(clang, [
      ...dialect(version),
      '-include-pch',
      await header(version),
      ...actions[action],
      ...requests.map((each) => each.file),
    ]);
  const flush = async () => {
    const requests = batches.get(key) ?? [];
    batches.delete(key);
    const together = compile(requests);
    const hasFailed = await together.then(
      () => false,
      () => true,
    );
    for (const request of requests) {
      const outcome = hasFailed && requests.length > 1 ? compile([request]) : together;
      request.done(outcome);
      await outcome.catch(() => {});
    }
  };
  if (!batches.has(key)) setImmediate(flush);
  return new Promise((done) => batches.set(key, [...(batches.get(key) ?? []), { file, done }]));
}

/** Calls `use` with a library built from `unit`, which exists unless it is only checked. Rejects with clang's errors.
 * @template T @param {Unit} unit @param {(library: string) => Promise<T>} use
 */
export async function withLibrary(unit, use) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'refract-'));
  try {
    fs.writeFileSync(path.join(folder, 'out.metal'), unit.code);
    await compileInBatch(path.join(folder, 'out.metal'), unit);
    if (unit.action !== 'check') await execute('ld', ['-shared', 'out.o', '-o', 'out.so'], folder);
    return await use(path.join(folder, 'out.so'));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
