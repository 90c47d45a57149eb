// Times whole processes with hyperfine.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { inTemporaryFolder } from '../tests/harness/compiler.mjs';

/** The median in milliseconds. @param {string[]} command @param {number} runs @param {string} [cwd] */
export function time(command, runs, cwd) {
  return inTemporaryFolder({}, (folder) => {
    const report = path.join(folder, 'report.json');
    const quoted = command.map((word) => `'${word}'`).join(' ');
    execFileSync('hyperfine', ['-N', '-w1', `-r${runs}`, '--export-json', report, quoted], {
      cwd,
      stdio: 'ignore',
    });
    return JSON.parse(fs.readFileSync(report, 'utf8')).results[0].median * 1000;
  });
}

/** In megabytes. @param {string[]} command @param {string} [cwd] */
export function peakMemory(command, cwd) {
  const { stderr } = spawnSync('time', ['-f', '%M', ...command], { cwd, encoding: 'utf8' });
  return Number(stderr.trimEnd().split('\n').at(-1)) / 1024;
}

/** @param {string[]} command @param {string} [cwd] */
export const succeeds = ([program, ...args], cwd) =>
  spawnSync(program, args, { cwd, stdio: 'ignore' }).status === 0;

/** @param {number[]} values */
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
