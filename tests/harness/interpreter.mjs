// Runs a shader with `refract run`.
/** @import { Scene } from './types.js' */
import path from 'node:path';
import { inTemporaryFolder, refract } from './compiler.mjs';

/** Gives every buffer's bytes afterwards, unless it fails. @param {string[]} args @param {Scene} scene @param {{ cwd?: string, input?: string }} [options] */
export function interpret(args, { resources, overrides, dispatch }, options) {
  const buffers = Object.fromEntries(
    Object.entries(resources).map(([name, { bytes }]) => [name, Buffer.from(bytes).toString('hex')]),
  );
  const pinned = Object.entries(overrides).map(([name, value]) => `--override=${name}=${value}`);
  const result = inTemporaryFolder({ 'input.json': JSON.stringify({ dispatch, buffers }) }, (folder) =>
    refract(['run', ...args, ...pinned, '--verify-ir', '--input', path.join(folder, 'input.json')], options),
  );
  /** @type {Record<string, string>} */
  const after = result.status === 0 ? { ...buffers, ...JSON.parse(result.stdout) } : {};
  const readBack = Object.fromEntries(
    Object.entries(after).map(([name, digits]) => [name, Buffer.from(digits, 'hex')]),
  );
  return { ...result, readBack };
}
