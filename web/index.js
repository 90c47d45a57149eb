// The WebAssembly build's JavaScript side; wasm/bridge.cpp is the other.
/** @import { CompileOptions, Compiler, Diagnostic, Output, ReadFile, Result } from './types/index.js' */
/** @typedef {(path: string) => string | undefined} CorrectCase The existing path that differs only in case. */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Table} __indirect_function_table
 * @property {(count: number, size: number) => number} compile
 * @property {() => void} _initialize
 */

/** @type {Output['kind'][]} */
const outputKinds = ['code', 'reflection', 'bindings', 'depfile', 'manifest', 'other'];
/** @type {Diagnostic['severity'][]} */
const severities = ['error', 'warning', 'note'];
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class CompileError extends Error {
  /** @param {Result} result */
  constructor(result) {
    super(result.messages);
    this.name = 'CompileError';
    this.result = result;
  }
}

/** One instance of the module, which is of no further use once a call has thrown. */
class Instance {
  /** @type {Uint8Array} */
  #pending = new Uint8Array();
  /** @type {ReadFile} */
  #readFile = () => undefined;
  /** @type {Result} */
  #result = Instance.#emptyResult();
  #exports;

  /** @returns {Result} */
  static #emptyResult() {
    return { status: 0, outputs: [], diagnostics: [], messages: '', dependencies: [] };
  }

  /** @param {WebAssembly.Module} module @param {CorrectCase} correctCase */
  constructor(module, correctCase) {
    const text = this.#text.bind(this);
    /** @type {Record<string, (...args: number[]) => number | void>} */
    const host = {
      openFile: (path) => this.#keep(this.#readFile(text(path))),
      correctCase: (path) => this.#keep(correctCase(text(path))),
      takeFile: (destination) => this.#bytes(destination).set(this.#pending),
      output: (kind, path, target, entry, data, size) => {
        this.#result.outputs.push({
          kind: outputKinds[kind],
          path: text(path),
          target: /** @type {Output['target']} */ (text(target)),
          entry: text(entry),
          text: text(data, size),
        });
      },
      diagnostic: (severity, code, message, file, line, column) => {
        const said = { code: text(code), message: text(message), file: text(file), line, column };
        this.#result.diagnostics.push({ severity: severities[severity], ...said });
      },
      dependency: (path) => {
        this.#result.dependencies.push(text(path));
      },
      messages: (data) => {
        this.#result.messages = text(data);
      },
      runUntilJump: (target, action, context) => {
        try {
          this.#exports.__indirect_function_table.get(action)(context);
          return 1;
        } catch (thrown) {
          if (thrown !== target) throw thrown;
          return 0;
        }
      },
      jump: (target) => {
        throw target;
      },
      outOfMemory: () => {
        throw new RangeError('Refract ran out of memory');
      },
    };
    /** @type {typeof host} */
    const clock = {
      clock_time_get: (_clock, _precision, address) => {
        const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
        new DataView(this.#exports.memory.buffer).setBigUint64(address, nanoseconds, true);
      },
    };
    // The C library calls the rest of WASI only on its way to aborting.
    const wasi = new Proxy(clock, { get: (_, name) => clock[String(name)] ?? (() => -1) });
    const { exports } = new WebAssembly.Instance(module, { host, wasi_snapshot_preview1: wasi });
    this.#exports = /** @type {Exports} */ (exports);
    this.#exports._initialize();
  }

  /** Keeps the bytes for `takeFile`, and gives their size. @param {string | Uint8Array | undefined} contents */
  #keep(contents) {
    if (contents === undefined) return -1;
    this.#pending = typeof contents === 'string' ? encoder.encode(contents) : contents;
    return this.#pending.length;
  }

  /** @param {number} address */
  #bytes(address) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0);
  }

  /** @param {number} address @param {number} [size] Without it, the text ends at a zero byte. */
  #text(address, size) {
    const bytes = this.#bytes(address);
    return decoder.decode(bytes.subarray(0, size ?? bytes.indexOf(0)));
  }

  /** @param {string[]} args @param {ReadFile} readFile */
  run(args, readFile) {
    const result = Instance.#emptyResult();
    this.#result = result;
    this.#readFile = readFile;
    this.#pending = encoder.encode(args.map((arg) => `${arg}\0`).join(''));
    result.status = /** @type {Result['status']} */ (
      Math.min(this.#exports.compile(args.length, this.#pending.length), 2)
    );
    return result;
  }
}

/** @param {WebAssembly.Module} module @param {ReadFile} defaultReadFile @param {CorrectCase} correctCase
 * @returns {Compiler}
 */
export function createCompiler(module, defaultReadFile, correctCase = () => undefined) {
  /** @type {Instance | undefined} */
  let idle;

  /** @type {Compiler['run']} */
  function run(args, readFile = defaultReadFile) {
    const instance = idle ?? new Instance(module, correctCase);
    idle = undefined;
    const result = instance.run(args, readFile);
    idle = instance;
    return result;
  }

  /** @type {Compiler['compile']} */
  function compile(source, options = {}) {
    const { path = 'shader.hlsl', target = 'wgsl', entry, profile, readFile = defaultReadFile } = options;
    const args = [
      ...[path, '--target', target, '--reflect', '-'],
      ...(entry ? ['-E', entry] : []),
      ...(profile ? ['-T', profile] : []),
      ...Object.entries(options.defines ?? {}).map(([name, value]) => `-D${name}=${value}`),
      ...(options.flags ?? []),
    ];
    const result = run(args, (wanted) => (wanted === path ? source : readFile(wanted)));
    if (result.status !== 0) throw new CompileError(result);
    const code = result.outputs.filter(({ kind }) => kind === 'code');
    const reflection = JSON.parse(result.outputs.find(({ kind }) => kind === 'reflection')?.text ?? '');
    const entryPoints = Object.fromEntries(
      reflection.entryPoints.map((/** @type {{ name: string }} */ { name }) => [
        name,
        (code.find((output) => output.entry === name) ?? code[0]).text,
      ]),
    );
    return { code: code[0].text, entryPoints, reflection, result };
  }

  return { run, compile };
}

/** @param {WebAssembly.Module} [module] */
export async function load(module) {
  module ??= await WebAssembly.compileStreaming(fetch(new URL('refract.wasm', import.meta.url)));
  return createCompiler(module, () => undefined);
}
