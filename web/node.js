// The package under Node.js, where the module and includes come from the disk.
import fs from 'node:fs';
import { createCompiler } from './index.js';

export { CompileError } from './index.js';

/** @param {string} path */
function readFromDisk(path) {
  try {
    return fs.readFileSync(path === '-' ? 0 : path);
  } catch (error) {
    const { code = '' } = /** @type {NodeJS.ErrnoException} */ (error);
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(code)) return undefined;
    throw error;
  }
}

/** @param {WebAssembly.Module} [module] */
export async function load(module) {
  module ??= await WebAssembly.compile(await fs.promises.readFile(new URL('refract.wasm', import.meta.url)));
  return createCompiler(module, readFromDisk);
}
