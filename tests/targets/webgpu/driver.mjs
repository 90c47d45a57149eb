import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import process from 'node:process';

/** The caller's own driver, or the one that tools/require-vulkan-driver installs. */
export function vulkanDriver() {
  const cache = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache');
  return (
    process.env.VK_ICD_FILENAMES ??
    path.join(cache, `refract/lavapipe/share/vulkan/icd.d/lvp_icd.${os.machine()}.json`)
  );
}

/** @param {string[]} [flags] @returns {GPU} */
export function openDawn(flags = []) {
  // The package's own entry point needs a newer Node.js than Debian's.
  const platform = process.platform === 'darwin' ? 'darwin-universal' : `${process.platform}-${process.arch}`;
  const { create, globals } = createRequire(import.meta.url)(`webgpu/dist/${platform}/dawn.node`);
  // Dawn polls with setImmediate while it waits, which would take a core from the driver that it waits for.
  Object.assign(globalThis, globals, { setImmediate: setTimeout });
  return create(flags);
}
