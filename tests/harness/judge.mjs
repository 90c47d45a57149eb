// Hands compiled programs to a target's implementations, and keeps the score.
/** @import { Case, Job, Target } from './types.js' */
import fs from 'node:fs';
import { describeMismatch } from './values.mjs';

/** Every target in tests/targets, WGSL first. @returns {Promise<Target[]>} */
export async function loadTargets() {
  const folder = new URL('../targets/', import.meta.url);
  const files = fs.readdirSync(folder).filter((name) => name.endsWith('.mjs'));
  const modules = await Promise.all(
    files
      .sort()
      .reverse()
      .map((name) => import(new URL(name, folder).href)),
  );
  return modules.flatMap((module) => module.default);
}

/** Returns the complaints. @param {Target} target @param {Job} job @param {Case['expected']} expected */
export async function judge(target, job, expected) {
  const implementations = target.implementations.filter((each) => each.accepts?.(job) ?? true);
  if (implementations.length === 0) return ['no implementation can judge this output'];
  const verdicts = implementations.map(async (implementation) => {
    const { error, readBack = {} } = await implementation.run(job);
    if (error !== undefined) return [`${implementation.name}: ${error}`];
    if (implementation.onlyValidates) return [];
    return Object.entries(expected).flatMap(([name, values]) => {
      const mismatch = describeMismatch(readBack[name] ?? new Uint8Array(), values);
      return mismatch ? [`${implementation.name}: ${name} ${mismatch}`] : [];
    });
  });
  return (await Promise.all(verdicts)).flat();
}

export class Score {
  passed = 0;
  failed = 0;
  /** @type {(() => Promise<void>)[]} */
  #batch = [];

  /** @param {string} name @param {() => Promise<string[]> | string[]} findComplaints */
  async record(name, findComplaints) {
    const complaints = await Promise.resolve()
      .then(findComplaints)
      .catch((error) => [error.message]);
    if (complaints.length === 0) {
      ++this.passed;
      return;
    }
    ++this.failed;
    console.log(`FAIL ${name}\n${complaints.join('\n').trimEnd().replace(/^/gm, '  ')}`);
  }

  /** The same, but it may wait to be judged along with others.
   * @param {Target} target @param {string} name @param {() => Promise<string[]> | string[]} findComplaints
   */
  async recordOn({ batchSize }, name, findComplaints) {
    if (!batchSize) return this.record(name, findComplaints);
    if (this.#batch.push(() => this.record(name, findComplaints)) >= batchSize) await this.#runBatch();
  }

  #runBatch() {
    return Promise.all(this.#batch.splice(0).map((start) => start()));
  }

  /** @param {string} label @param {Target[]} targets */
  async finish(label, targets) {
    await this.#runBatch();
    for (const implementation of targets.flatMap((target) => target.implementations)) implementation.close();
    console.log(`${label}: ${this.passed} passed, ${this.failed} failed`);
    process.exitCode = this.failed > 0 || this.passed === 0 ? 1 : 0;
  }
}
