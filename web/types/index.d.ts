export type Target = 'wgsl' | 'msl' | 'glsl' | 'glsl-es300' | 'glsl-es310' | 'glsl-330' | 'glsl-450';

/** A file's contents, or undefined if it is missing. */
export type ReadFile = (path: string) => string | Uint8Array | undefined;

/** Notes follow the error or warning that they explain. With no location, `line` is zero. */
export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  code: string;
  message: string;
  file: string;
  line: number;
  column: number;
}

export interface Output {
  kind: 'code' | 'reflection' | 'bindings' | 'depfile' | 'manifest' | 'other';
  /** Where the arguments send it; `-` is standard output. */
  path: string;
  target: Target | '';
  /** Set for code that holds one entry point of several, as GLSL does. */
  entry: string;
  text: string;
}

export interface Result {
  /** The command line's exit status. */
  status: 0 | 1 | 2;
  outputs: Output[];
  diagnostics: Diagnostic[];
  /** The diagnostics as the command line prints them. */
  messages: string;
  dependencies: string[];
}

export interface CompileOptions {
  /** Names the source in diagnostics; includes are looked for beside it. */
  path?: string;
  /** Default `wgsl`. */
  target?: Target;
  /** Default: every `[shader("...")]` function. */
  entry?: string;
  profile?: string;
  defines?: Record<string, string | number>;
  /** Any other command-line flags. */
  flags?: string[];
  /** For includes. Under Node.js the default reads the disk. */
  readFile?: ReadFile;
}

export interface Shader {
  /** The module; for GLSL, the first entry point's file. */
  code: string;
  /** The code that holds each entry point, by its HLSL name. */
  entryPoints: Record<string, string>;
  /** The JSON of `--reflect`: bindings, bind group layouts, buffer layouts and stage variables. */
  // biome-ignore lint/suspicious/noExplicitAny: its schema is published as JSON Schema
  reflection: any;
}

export interface Compiler {
  /** Throws a `CompileError` if the shader has errors. */
  compile(source: string | Uint8Array, options?: CompileOptions): Shader & { result: Result };
  /** Runs a command line. It writes no file: the outputs are in the result. */
  run(args: string[], readFile?: ReadFile): Result;
}

export class CompileError extends Error {
  constructor(result: Result);
  result: Result;
}

/** Loads the package's own `refract.wasm`, unless given another. */
export function load(module?: WebAssembly.Module): Promise<Compiler>;
