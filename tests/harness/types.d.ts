/** Parsed JSON whose shape the compiler's documentation gives. */
// biome-ignore lint/suspicious/noExplicitAny: tests probe it freely
export type Json = any;

/** One scalar in a buffer. A null `value` matches anything. */
export interface Value {
  type: string;
  value: number | bigint | null;
  tolerance: number;
}

export interface TextureShape {
  format: GPUTextureFormat;
  size: [number, number, number];
  mips: number;
  samples: number;
}

/** A buffer, unless it has `texture` or `sampler`. */
export interface Resource {
  bytes: Uint8Array;
  texture?: TextureShape;
  sampler?: GPUSamplerDescriptor;
}

export interface Draw {
  vertices: number;
  instances: number;
  /** Only WebGPU draws from these. */
  firstVertex?: number;
  firstInstance?: number;
  /** Only WebGPU takes more than one, and averages them into the targets. */
  samples?: number;
  topology: GPUPrimitiveTopology;
  frontFace: GPUFrontFace;
  /** Tightly packed, by upper-case semantic with its index: `TEXCOORD0`. */
  attributes: Record<string, Uint8Array>;
  /** The float components in each element, for attributes that are not in the format that reflection gives. */
  widths?: Record<string, number>;
}

/** What to run, in no target's terms. Render targets are the resources `SV_Target0`... and `SV_Depth`. */
export interface Scene {
  resources: Record<string, Resource>;
  overrides: Record<string, number>;
  dispatch: [number, number, number];
  draw?: Draw;
  readBack: string[];
}

/** What one run of the compiler wrote. */
export interface Program {
  /** By file name: `out.wgsl`, or `out.ENTRY.glsl` where each of several entry points has a file. */
  files: Record<string, string>;
  reflection: Json;
}

/** With no scene, the programs are only validated. */
export interface Job {
  target: string;
  programs: Program[];
  scene?: Scene;
}

export interface Outcome {
  error?: string;
  readBack?: Record<string, Uint8Array>;
}

export interface Implementation {
  name: string;
  /** False for a job that this implementation is known to be unable to judge. Another must take it. */
  accepts?(job: Job): boolean;
  /** It runs nothing, so no values are expected of it. */
  onlyValidates?: boolean;
  run(job: Job): Promise<Outcome>;
  close(): void;
}

export interface Target {
  name: string;
  /** Of its output files, with the dot. */
  extension: string;
  /** How many jobs its implementations would rather be given at once. */
  batchSize?: number;
  /** False for a case that is outside the target, such as a compute shader for GLSL ES 3.00. */
  accepts?(test: Case): boolean;
  implementations: Implementation[];
}

export interface Diagnostic {
  severity: string;
  file?: string;
  line?: number;
  text: string;
}

/** With no `line` it may be anywhere. */
export interface ExpectedDiagnostic extends Diagnostic {
  target?: string;
}

export interface TextCheck {
  subject: string;
  verb: string;
  text: string;
}

export interface Case {
  path: string;
  source: string;
  flags: string[];
  variants: string[][];
  targets: string[];
  except: string[];
  diagnostics: ExpectedDiagnostic[];
  textChecks: TextCheck[];
  reflectionChecks: { path: string; expected: Json }[];
  scene?: Scene;
  expected: Record<string, Value[]>;
}
