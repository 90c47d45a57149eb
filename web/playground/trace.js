// Turns the JSON of `--dump trace` into the lines that the panes show.
/** @import { Line } from './editors.js' */
import { diffArrays } from 'diff';

/** @typedef {{ text: string, lines: number[] }} Listing */
/** @typedef {Listing & { name: string, summary: string }} Step */
/** @typedef {{ entry: string, steps: Step[], code: Listing }} Run */

/** @param {{ text: string, lines?: number[] }} listing @returns {Line[]} */
export const linesOf = ({ text, lines = [] }) =>
  text.split('\n').map((line, i) => ({ text: line, source: lines[i] }));

/** The IR after a step, with what that step removed and added. @param {Step[]} steps @param {number} index @returns {Line[]} */
export function changesOf(steps, index) {
  const after = linesOf(steps[index]);
  if (index === 0) return after;
  // Values are renumbered whenever one is added, which is no change.
  const shape = (/** @type {Line} */ { text }) => text.replace(/%\d+/g, '%');
  const parts = diffArrays(linesOf(steps[index - 1]), after, { comparator: (a, b) => shape(a) === shape(b) });
  return parts.flatMap(({ value, added, removed }) =>
    value.map((line) => ({ ...line, change: added ? 'added' : removed ? 'removed' : undefined })),
  );
}
