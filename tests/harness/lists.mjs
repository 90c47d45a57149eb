// Lists of shaders from outside the project, with one JSON object a line.
import fs from 'node:fs';

/**
 * @typedef {object} Listed
 * @property {string} name
 * @property {string} file From the list's folder, or from `dir` if there is one.
 * @property {string} entry
 * @property {string} profile
 * @property {string[]} args
 * @property {string[]} [tags]
 * @property {string} [dir]
 */

/** @param {string} file @returns {Listed[]} */
export const readList = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** @param {Omit<Listed, 'name'>} shader */
export const argumentsOf = ({ profile, entry, args, file }) => ['-T', profile, '-E', entry, ...args, file];
