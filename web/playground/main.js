/** @import { Line } from './editors.js' */
/** @import { Run } from './trace.js' */
import { load } from '../index.js';
import { ResultView, SourceEditor } from './editors.js';
import { Preview, prepareWebGl2, prepareWebGpu } from './preview.js';
import { changesOf, linesOf } from './trace.js';

const typingPause = 120;
const compiler = await load();

/** @type {Record<string, string>} */
const exampleFiles = import.meta.glob(['./examples/*.hlsl', '../../examples/*.hlsl'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const examples = new Map(
  Object.entries(exampleFiles).map(([path, text]) => [path.replace(/^.*\/|\.hlsl$/g, ''), text]),
);

/** Typed as an input, which has all that this page uses of its elements. @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const canvas = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (document.getElementById(id));

let timer = 0;
const result = new ResultView(element('result'));
const source = new SourceEditor(element('source'), {
  onChange() {
    clearTimeout(timer);
    timer = window.setTimeout(compile, typingPause);
  },
  onHover: (line) => result.link(line),
});
const webGpu = new Preview(canvas('webgpu'), prepareWebGpu);
const webGl2 = new Preview(canvas('webgl2'), prepareWebGl2);

const flags = () => element('flags').value.split(/\s+/).filter(Boolean);

/** @param {string[]} args */
function run(...args) {
  const command = ['shader.hlsl', '--target', element('target').value, ...flags(), ...args];
  return compiler.run(command, (path) => (path === 'shader.hlsl' ? source.text : undefined));
}

/** Undefined if the shader does not get that far. @param {string[]} args */
function printed(...args) {
  const last = run(...args).outputs.at(-1);
  return last && linesOf(last);
}

/** @returns {Run[] | undefined} */
function trace() {
  const [output] = run('--dump', 'trace').outputs;
  return output && JSON.parse(output.text);
}

/** The passes that changed something, with their differences. @type {{ label: string, summary: string, lines: Line[] }[]} */
let steps = [];

function listSteps() {
  const runs = trace();
  if (!runs) return undefined;
  steps = runs.flatMap(({ entry, steps: all }) =>
    all
      .map(({ name, summary }, i) => ({
        label: entry ? `${entry}: ${name}` : name,
        summary,
        lines: changesOf(all, i),
      }))
      .filter(({ lines }, i) => i === 0 || lines.some(({ change }) => change)),
  );
  const chosen = Number(element('pass').value);
  element('pass').replaceChildren(...steps.map(({ label }, i) => new Option(`${i}. ${label}`, String(i))));
  return chooseStep(chosen);
}

/** @param {number} wanted */
function chooseStep(wanted) {
  const index = Math.min(wanted, steps.length - 1);
  element('pass').value = String(index);
  element('summary').textContent = steps[index].summary;
  element('previous').disabled = index === 0;
  element('next').disabled = index === steps.length - 1;
  return steps[index].lines;
}

/** @type {Record<string, () => Line[] | undefined>} */
const stages = {
  Preprocessed: () => printed('-P'),
  Tokens: () => printed('--dump', 'tokens'),
  Syntax: () => printed('--dump', 'ast'),
  Types: () => printed('--dump', 'checked'),
  Passes: listSteps,
  Output: () => trace()?.flatMap(({ code }) => linesOf(code)),
  Reflection: () => printed('--reflect', '-'),
};
let stage = 'Output';

function showStage() {
  for (const tab of element('stages').children) tab.ariaSelected = String(tab.textContent === stage);
  element('stepper').hidden = stage !== 'Passes';
  const lines = stages[stage]();
  element('result').classList.toggle('stale', !lines);
  if (lines) result.show(lines);
}

function compile() {
  const start = performance.now();
  const { status, diagnostics, messages } = run();
  element('status').value =
    status === 0 ? `Compiled in ${(performance.now() - start).toFixed(1)} ms` : 'Failed';
  element('messages').textContent = messages;
  source.mark(diagnostics);
  showStage();
  const state = { target: element('target').value, flags: element('flags').value, source: source.text };
  history.replaceState(null, '', `#${new URLSearchParams(state)}`);
  if (status !== 0) return;
  webGpu.update(() => compiler.compile(source.text, { flags: flags() }));
  webGl2.update(() =>
    compiler.compile(source.text, { target: 'glsl', flags: [...flags(), '--gl-surface', 'canvas'] }),
  );
}

function restoreFromLink() {
  const state = new URLSearchParams(location.hash.slice(1));
  element('target').value = state.get('target') ?? 'wgsl';
  element('flags').value = state.get('flags') ?? '';
  source.text = state.get('source') ?? examples.get('rings') ?? '';
  element('example').value = [...examples].find(([, text]) => text === source.text)?.[0] ?? '';
}

for (const name of Object.keys(stages)) {
  const tab = Object.assign(document.createElement('button'), { textContent: name, role: 'tab' });
  tab.onclick = () => {
    stage = name;
    showStage();
  };
  element('stages').append(tab);
}
element('example').append(...[...examples.keys()].map((name) => new Option(name)));
element('example').onchange = () => {
  source.text = examples.get(element('example').value) ?? '';
};
element('target').onchange = compile;
element('flags').oninput = compile;
element('share').onclick = () => navigator.clipboard.writeText(location.href);
const step = (/** @type {number} */ by) => () => result.show(chooseStep(Number(element('pass').value) + by));
element('pass').onchange = step(0);
element('previous').onclick = step(-1);
element('next').onclick = step(1);
window.onhashchange = restoreFromLink;
restoreFromLink();
