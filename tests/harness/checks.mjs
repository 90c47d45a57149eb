// Compares what the compiler said and wrote with what a case expects. Each check returns its complaints.
/** @import { Case, Diagnostic, ExpectedDiagnostic, Json, TextCheck } from './types.js' */

/** @param {string} stderr @returns {Diagnostic[]} */
export function parseDiagnostics(stderr) {
  const lines = stderr.matchAll(/^(?:(\S.*?):(\d+):\d+: |\S+: | *)(error|warning|note): (.*)$/gm);
  return Array.from(lines, ([, file, line, severity, text]) => ({
    file,
    line: Number(line),
    severity,
    text,
  }));
}

/** @param {Diagnostic} diagnostic */
const describe = ({ severity, line, text }) => `${severity}${line ? ` on line ${line}` : ''}: ${text}`;

/** @param {Diagnostic[]} reported @param {ExpectedDiagnostic[]} expected */
export function checkDiagnostics(reported, expected) {
  const unmatched = new Set(reported);
  const complaints = [];
  for (const wanted of expected) {
    const match = [...unmatched].find(
      ({ severity, file, line, text }) =>
        severity === wanted.severity &&
        text.includes(wanted.text) &&
        (wanted.line === undefined || (line === wanted.line && file === wanted.file)),
    );
    if (match) unmatched.delete(match);
    else complaints.push(`missing ${describe(wanted)}`);
  }
  const mindsWarnings = expected.some(({ severity }) => severity === 'warning');
  for (const extra of unmatched) {
    if (extra.severity === 'error' || (extra.severity === 'warning' && mindsWarnings)) {
      complaints.push(`unexpected ${describe(extra)}`);
    }
  }
  return complaints;
}

/** @param {string} output @param {TextCheck[]} checks */
export function checkText(output, checks) {
  return checks
    .filter(({ verb, text }) => {
      const isPresent = verb === 'matches' ? new RegExp(text, 'm').test(output) : output.includes(text);
      return isPresent === (verb === 'lacks');
    })
    .map(({ subject, verb, text }) => `untrue: ${subject} ${verb}: ${text}`);
}

/** Objects may have more keys than are expected; lists may not be longer.
 * @param {Json} actual @param {Json} expected @returns {boolean}
 */
function includesJson(actual, expected) {
  if (expected === null || typeof expected !== 'object') return (actual ?? null) === expected;
  if (actual === null || typeof actual !== 'object') return false;
  if (Array.isArray(expected) && actual.length !== expected.length) return false;
  return Object.keys(expected).every((key) => includesJson(actual[key], expected[key]));
}

/** @param {Json} parent @param {string} step */
const child = (parent, step) =>
  (Array.isArray(parent) && parent.find(({ name }) => name === step)) || parent?.[step];

/** @param {Json} reflection @param {Case['reflectionChecks']} checks */
export function checkReflection(reflection, checks) {
  return checks.flatMap(({ path, expected }) => {
    const actual = path.split('.').reduce(child, reflection);
    return includesJson(actual, expected) ? [] : [`reflection ${path} is ${JSON.stringify(actual)}`];
  });
}
