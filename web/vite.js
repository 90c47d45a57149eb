// The Vite plugin; types/vite.d.ts describes it.
/** @import { CompileOptions, Compiler } from './types/index.js' */
import fs from 'node:fs';
import path from 'node:path';
import { CompileError, load } from './node.js';

/** @param {CompileOptions} [options] @returns {import('vite').Plugin} */
export default function refract(options = {}) {
  /** @type {Promise<Compiler> | undefined} */
  let loading;
  return {
    name: 'refract',
    async transform(_, id) {
      const [file, search] = id.split('?');
      const query = new URLSearchParams(search);
      if (!file.endsWith('.hlsl') || query.has('raw') || query.has('url')) return null;

      loading ??= load();
      const compiler = await loading;
      const watch = (/** @type {string[]} */ files) => {
        for (const each of files) this.addWatchFile(path.resolve(each));
      };
      try {
        const overrides = [...query].filter(([key]) => ['target', 'entry', 'profile'].includes(key));
        const settings = { ...options, ...Object.fromEntries(overrides), path: file };
        if (query.has('bindings'))
          settings.flags = [...(options.flags ?? []), '--emit-bindings', 'bindings.js'];
        const { result, ...shader } = compiler.compile(fs.readFileSync(file), settings);
        watch(result.dependencies);
        if (result.messages) this.warn(result.messages);
        const bindings = result.outputs.find(({ kind }) => kind === 'bindings')?.text;
        return {
          code: bindings ?? `export default ${JSON.stringify(shader)};\n`,
          map: { mappings: '' },
          moduleType: 'js',
        };
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        watch(error.result.dependencies);
        const first = error.result.diagnostics.find(({ severity, line }) => severity === 'error' && line > 0);
        const loc = first && { file: first.file, line: first.line, column: first.column };
        return this.error({ message: error.message, id: loc?.file ?? file, loc });
      }
    },
  };
}
