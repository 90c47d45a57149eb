// The library's folders, and which of them each may include.
import fs from 'node:fs';
import path from 'node:path';
import { projectFiles, projectRoot } from './compiler.mjs';

const belowPrinters = ['support', 'ir', 'backends/common'];
const printers = ['backends/wgsl', 'backends/glsl', 'backends/msl'];

/** @type {Record<string, string[]>} */
export const layers = {
  support: [],
  frontend: ['support'],
  ir: ['support'],
  sema: ['support', 'frontend', 'ir'],
  'backends/common': ['support', 'ir'],
  ...Object.fromEntries(printers.map((printer) => [printer, belowPrinters])),
  driver: ['frontend', 'sema', ...belowPrinters, ...printers],
};

/** @param {string} file */
export const layerOf = (file) => Object.keys(layers).find((layer) => file.startsWith(`${layer}/`));

export const librarySources = Object.keys(layers)
  .filter((layer) => fs.existsSync(path.join(projectRoot, layer)))
  .flatMap((layer) => projectFiles(layer, /\.(h|cpp|y|re|def|inc)$/));
