import type { Plugin } from 'vite';
import type { CompileOptions } from './index.js';

/** Makes `import shader from './a.hlsl'` work. A query overrides `options`: `a.hlsl?target=glsl&entry=PSMain`. */
export default function refract(options?: Omit<CompileOptions, 'path'>): Plugin;
