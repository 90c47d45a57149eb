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

/** For includes that were written on Windows. @param {string} path */
function correctCase(path) {
  const parts = path.split('/');
  for (const [index, part] of parts.entries()) {
    if (part === '' || fs.existsSync(parts.slice(0, index + 1).join('/'))) continue;
    const folder = index === 0 ? '.' : `${parts.slice(0, index).join('/')}/`;
    const entries = fs.existsSync(folder) ? fs.readdirSync(folder).sort() : [];
    const match = entries.find((entry) => entry.toLowerCase() === part.toLowerCase());
    if (match === undefined) return undefined;
    parts[index] = match;
  }
  return parts.join('/');
}

/** @param {WebAssembly.Module} [module] */
export async function load(module) {
  module ??= await WebAssembly.compile(await fs.promises.readFile(new URL('refract.wasm', import.meta.url)));
  return createCompiler(module, readFromDisk, correctCase);
}
