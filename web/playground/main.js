/** @import { Line } from './editors.js' */
/** @import { Run } from './trace.js' */
import { load } from '../index.js';
import { ResultView, SourceEditor } from './editors.js';
import { Preview, prepareWebGl2, prepareWebGpu } from './preview.js';
import { Tabs } from './tabs.js';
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
const stageView = new ResultView(element('stage'));
const outputView = new ResultView(element('output'));
const source = new SourceEditor(element('source'), {
  onChange() {
    clearTimeout(timer);
    timer = window.setTimeout(compile, typingPause);
  },
  onHover(line) {
    stageView.link(line);
    outputView.link(line);
  },
});
const webGpu = new Preview(canvas('webgpu'), prepareWebGpu);
const webGl2 = new Preview(canvas('webgl2'), prepareWebGl2);

const targets = new Tabs(
  element('targets'),
  { wgsl: 'WGSL', glsl: 'GLSL ES', 'glsl-330': 'GLSL 3.30', 'glsl-450': 'GLSL 4.50', msl: 'MSL' },
  compile,
);

const flags = () =>
  `${element('optimize').checked ? '-O2' : ''} ${element('flags').value}`.split(/\s+/).filter(Boolean);

/** @param {string[]} args */
function run(...args) {
  const command = ['shader.hlsl', '--target', targets.value, ...flags(), ...args];
  return compiler.run(command, (path) => (path === 'shader.hlsl' ? source.text : undefined));
}

/** Undefined if the shader does not get that far. @param {string[]} args */
function printed(...args) {
  const last = run(...args).outputs.at(-1);
  return last && linesOf(last);
}

/** What the passes and the printer did in the latest compile, unless it failed. @type {Run[] | undefined} */
let runs;

/** The passes that changed something, with their differences. @type {{ label: string, summary: string, lines: Line[] }[]} */
let steps = [];

function listSteps() {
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
  element('pass').replaceChildren(
    ...steps.map(({ label }, i) => new Option(`${i + 1} of ${steps.length}: ${label}`, String(i))),
  );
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
  Types: () => printed('--dump', 'typed-ast'),
  IR: listSteps,
  Reflection: () => printed('--reflect', '-'),
};
const stage = new Tabs(
  element('stages'),
  Object.fromEntries(Object.keys(stages).map((name) => [name, name])),
  showStage,
);

function showStage() {
  element('stepper').hidden = stage.value !== 'IR';
  stageView.show(stages[stage.value]());
  saveToLink();
}

function compile() {
  const start = performance.now();
  const { status, diagnostics, messages } = run();
  element('status').value =
    status === 0 ? `Compiled in ${(performance.now() - start).toFixed(1)} ms` : 'Does not compile';
  element('status').classList.toggle('failed', status !== 0);
  element('messages').textContent = messages;
  source.mark(diagnostics);
  const [trace] = status === 0 ? run('--dump', 'trace').outputs : [];
  runs = trace && JSON.parse(trace.text);
  outputView.show(runs?.flatMap(({ code }) => linesOf(code)));
  showStage();
  if (status !== 0) return;
  webGpu.update(() => compiler.compile(source.text, { flags: flags() }));
  webGl2.update(() =>
    compiler.compile(source.text, { target: 'glsl', flags: [...flags(), '--gl-surface', 'canvas'] }),
  );
}

function saveToLink() {
  const state = new URLSearchParams({
    stage: stage.value,
    target: targets.value,
    flags: element('flags').value,
  });
  if (element('optimize').checked) state.set('optimize', '');
  state.set('source', source.text);
  history.replaceState(null, '', `#${state}`);
  element('share').textContent = 'Copy link';
  element('example').value = [...examples].find(([, text]) => text === source.text)?.[0] ?? '';
}

function restoreFromLink() {
  const state = new URLSearchParams(location.hash.slice(1));
  stage.value = state.get('stage') ?? 'IR';
  targets.value = state.get('target') ?? 'wgsl';
  element('optimize').checked = state.has('optimize');
  element('flags').value = state.get('flags') ?? '';
  source.text = state.get('source') ?? examples.get('rings') ?? '';
}

element('example').append(
  Object.assign(new Option('Examples', ''), { hidden: true }),
  ...[...examples.keys()].map((name) => new Option(name)),
);
element('example').onchange = () => {
  source.text = examples.get(element('example').value) ?? '';
};
element('optimize').onchange = compile;
element('flags').oninput = compile;
element('share').onclick = async () => {
  await navigator.clipboard.writeText(location.href);
  element('share').textContent = 'Copied';
};
const step = (/** @type {number} */ by) => () =>
  stageView.show(chooseStep(Number(element('pass').value) + by));
element('pass').onchange = step(0);
element('previous').onclick = step(-1);
element('next').onclick = step(1);
window.onhashchange = restoreFromLink;
restoreFromLink();
