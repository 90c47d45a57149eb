// Runs the compiler under test.
/** @import { Program, Target } from './types.js' */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const compilerPath = path.resolve(process.env.REFRACT ?? path.join(projectRoot, 'build/refract'));
export const hasAddressSanitizer = (process.env.REFRACT_SANITIZERS ?? '').includes('address');

/**
 * Throws if the compiler crashes or hangs.
 * @param {string[]} args
 * @param {{ cwd?: string, input?: string | Uint8Array, program?: string }} [options]
 */
export function refract(args, options = {}) {
  const { status, signal, error, stdout, stderr } = spawnSync(options.program ?? compilerPath, args, {
    cwd: projectRoot,
    encoding: 'utf8',
    timeout: 60_000,
    maxBuffer: 1 << 28,
    ...options,
  });
  if (status === null) throw new Error(`the compiler died (${error?.message ?? signal})\n${stderr ?? ''}`);
  return { status, stdout, stderr };
}

/** Calls `action` with a folder that holds `files` and is removed afterwards.
 * @template T
 * @param {Record<string, string | Uint8Array>} files
 * @param {(folder: string) => T} action
 */
export function inTemporaryFolder(files, action) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'refract-'));
  try {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), content);
    }
    return action(folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Every file under a folder of the project, as paths from its root. @param {string} folder @param {RegExp} pattern */
export function projectFiles(folder, pattern) {
  return fs
    .readdirSync(path.join(projectRoot, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => path.posix.join(folder, name))
    .sort();
}

/** @param {string} file @param {BufferEncoding} [encoding] */
export const readProjectFile = (file, encoding = 'utf8') =>
  fs.readFileSync(path.join(projectRoot, file), encoding);

/** @param {string[]} args @param {Target} target @param {string} [cwd] */
export function compile(args, target, cwd = projectRoot) {
  return inTemporaryFolder({}, (folder) => {
    const reflectionPath = path.join(folder, 'reflection.json');
    const outputs = ['-Fo', path.join(folder, `out${target.extension}`), '--reflect', reflectionPath];
    const result = refract([...args, '--verify-ir', '--target', target.name, ...outputs], { cwd });
    if (result.status !== 0) return { ...result, program: undefined };
    const names = fs.readdirSync(folder).filter((name) => name.startsWith('out.'));
    /** @type {Program} */
    const program = {
      files: Object.fromEntries(
        names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
      ),
      reflection: JSON.parse(fs.readFileSync(reflectionPath, 'utf8')),
    };
    return { ...result, program };
  });
}
