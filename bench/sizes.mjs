// Usage: node bench/sizes.mjs [CORPUS_FOLDER]
// The sizes of what is shipped, and what minifying saves on the corpus's samples.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { compilerPath, projectRoot, refract } from '../tests/harness/compiler.mjs';
import { argumentsOf, readList } from '../tests/harness/lists.mjs';

const [corpus] = process.argv.slice(2);
const wasm = gzipSync(fs.readFileSync(path.join(projectRoot, 'web/refract.wasm')));
console.log(`The program: ${fs.statSync(compilerPath).size} bytes (target: at most 2 MB)`);
console.log(`The WebAssembly module, gzipped: ${wasm.length} bytes (target: at most 400 KB)`);

if (corpus) {
  const cwd = path.join(corpus, 'compile');
  const samples = readList(path.join(cwd, 'cases.jsonl')).filter(({ tags }) => tags?.includes('sample'));
  const [plain, minified] = [[], ['--minify']].map(
    (flags) =>
      samples.map((shader) => refract([...argumentsOf(shader), ...flags], { cwd }).stdout).join('').length,
  );
  console.log(
    `Minified WGSL of ${samples.length} samples: ${((100 * minified) / plain).toFixed(1)}% of ${plain} bytes (target: at most 45%)`,
  );
}
