/** A bigint for any integer, a number for any float, a boolean, or an array of those for a composite. */
// biome-ignore lint/suspicious/noExplicitAny: the HLSL type beside it says which
export type Datum = any;

/** An HLSL type. Two with one name are the same. */
export interface Type {
  kind: 'scalar' | 'vector' | 'matrix' | 'array' | 'struct';
  name: string;
  /** Empty for an array or a struct. */
  scalar: string;
  /** Components, rows, elements or members. */
  parts: Type[];
  /** For each member of a struct. */
  isRowMajor?: boolean[];
}

/** The variables in scope, by name. A function's own inherit from the globals. */
export type Scope = Record<string, { value: Datum }>;

export interface Expression {
  text(): string;
  run(scope: Scope): Datum;
}

/** Part of a variable. Locating it evaluates its indices. */
export interface Place {
  type: Type;
  text(): string;
  locate(scope: Scope): { get(): Datum; set(value: Datum): void };
}

export interface Statement {
  lines(): string[];
  /** Gives the jump that ended it, if any did. */
  run(scope: Scope): 'break' | 'continue' | 'return' | undefined;
}

export interface Variable {
  name: string;
  type: Type;
  isWritable: boolean;
  isLocal: boolean;
}

export interface Routine {
  name: string;
  result: Type;
  parameters: (Variable & { direction: '' | 'out' | 'inout' })[];
  body: Statement;
}
