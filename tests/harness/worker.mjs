// Keeps an implementation in a child process, so that a driver that crashes or hangs fails only one job.
/** @import { ChildProcessWithoutNullStreams } from 'node:child_process' */
/** @import { Implementation, Job, Json, Outcome } from './types.js' */
import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import process from 'node:process';
import readline from 'node:readline';

// Drivers print too, so replies are marked.
const replyMark = '@reply ';
const timeLimit = 120_000;
// lavapipe sometimes crashes on code that it otherwise runs correctly.
const attempts = 3;

/** @param {Job | Outcome} message */
function serialize(message) {
  return JSON.stringify(message, function (key, value) {
    return this[key] instanceof Uint8Array ? { base64: Buffer.from(this[key]).toString('base64') } : value;
  });
}

/** @param {string} line @returns {Json} */
function deserialize(line) {
  return JSON.parse(line, (_, value) =>
    typeof value?.base64 === 'string' ? Uint8Array.from(Buffer.from(value.base64, 'base64')) : value,
  );
}

/** The child's side: answers jobs until the parent closes its input. @param {(job: Job) => Promise<Outcome>} run */
export async function serveJobs(run) {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const outcome = await run(deserialize(line)).catch((error) => ({
      error: String(error.message ?? error),
    }));
    process.stdout.write(`\n${replyMark}${serialize(outcome)}\n`);
  }
  process.exit(0);
}

/** The parent's side. The child starts with the first job. @implements {Implementation} */
export class Worker {
  /** @type {{ child: ChildProcessWithoutNullStreams, lines: AsyncIterator<string>, log: string } | undefined} */
  #running;

  /**
   * @param {string} name
   * @param {{ command: string, args: string[], env?: NodeJS.ProcessEnv, accepts?: (job: Job) => boolean }} options
   */
  constructor(name, options) {
    this.name = name;
    this.options = options;
    this.accepts = options.accepts;
  }

  #start() {
    const { command, args, env } = this.options;
    const child = spawn(command, args, { env: { ...process.env, ...env } });
    const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const running = { child, lines, log: '' };
    const log = (/** @type {unknown} */ text) => {
      running.log = `${running.log}${text}`.slice(-2000);
    };
    child.on('error', log);
    child.stdin.on('error', log);
    child.stderr.on('data', log);
    return running;
  }

  /** @param {Job} job @returns {Promise<Outcome>} */
  async run(job) {
    for (let attempt = 1; ; ++attempt) {
      this.#running ??= this.#start();
      const running = this.#running;
      const timer = setTimeout(() => running.child.kill('SIGKILL'), timeLimit);
      running.child.stdin.write(`${serialize(job)}\n`);
      let line = await running.lines.next();
      while (!line.done && !line.value.startsWith(replyMark)) line = await running.lines.next();
      clearTimeout(timer);
      if (!line.done) return deserialize(line.value.slice(replyMark.length));
      this.#running = undefined;
      if (running.child.killed) return { error: 'timed out' };
      if (attempt === attempts) return { error: `crashed\n${running.log}` };
    }
  }

  close() {
    this.#running?.child.stdin.end();
    this.#running = undefined;
  }
}
