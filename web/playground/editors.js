// The two CodeMirror views: the source, and whatever the compiler made of it.
/** @import { Diagnostic } from '../types/index.js' */
import { StreamLanguage } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { basicSetup, minimalSetup } from 'codemirror';

/** One line of a pane. `source` is the HLSL line that it came from. @typedef {{ text: string, source?: number, change?: string }} Line */

const keywords = `break case cbuffer const constant continue default device discard do else entry enum false flat fn for
  function groupshared if in inout kernel latch layout let loop namespace out override phi precision return static
  struct switch template true typename uniform using var while yield`;
const typePattern =
  /^(void|([iu]?(vec|mat)|bool|u?int|float|half|double|[fiu](16|32|64))[\dx]*[fiuh]?|(RW)?(Texture|Sampler|\w*Buffer)\w*)$/;

// One loose grammar serves HLSL, the IR and the three targets.
const language = StreamLanguage.define(
  clike({
    name: 'shader',
    keywords: Object.fromEntries(keywords.split(/\s+/).map((word) => [word, true])),
    types: /** @type {{}} */ ((/** @type {string} */ word) => typePattern.test(word)),
  }),
);

/** Sets each line's CSS class, by its index. @type {import('@codemirror/state').StateEffectType<string[]>} */
const setLineClasses = StateEffect.define();
const lineClasses = StateField.define({
  create: () => Decoration.none,
  update(decorations, { effects, state }) {
    const classes = effects.find((effect) => effect.is(setLineClasses))?.value;
    if (!classes) return decorations;
    const decorate = (/** @type {string} */ name, /** @type {number} */ index) =>
      name ? [Decoration.line({ class: name }).range(state.doc.line(index + 1).from)] : [];
    return Decoration.set(classes.flatMap(decorate));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class SourceEditor {
  /** @param {Element} parent @param {{ onChange: () => void, onHover: (line?: number) => void }} listeners */
  constructor(parent, { onChange, onHover }) {
    const hover = EditorView.domEventHandlers({
      mousemove: (event, view) => onHover(view.state.doc.lineAt(view.posAtCoords(event, false)).number),
      mouseleave: () => onHover(),
    });
    const change = EditorView.updateListener.of(({ docChanged }) => docChanged && onChange());
    this.view = new EditorView({
      parent,
      extensions: [basicSetup, EditorView.lineWrapping, language, lintGutter(), hover, change],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** @param {Diagnostic[]} diagnostics */
  mark(diagnostics) {
    const { state } = this.view;
    const marks = diagnostics
      .filter(({ line }) => line > 0 && line <= state.doc.lines)
      .map(({ severity, message, code, line, column }) => {
        const { from: start, text } = state.doc.line(line);
        // Columns count bytes.
        const from =
          start + new TextDecoder().decode(new TextEncoder().encode(text).slice(0, column - 1)).length;
        const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, start + text.length));
        return {
          from,
          to,
          message,
          source: code,
          severity: severity === 'note' ? /** @type {const} */ ('info') : severity,
        };
      });
    this.view.dispatch(setDiagnostics(state, marks));
  }
}

export class ResultView {
  /** @type {Line[]} */
  #lines = [];

  /** @param {Element} parent */
  constructor(parent) {
    this.view = new EditorView({
      parent,
      extensions: [
        minimalSetup,
        EditorView.lineWrapping,
        language,
        lineClasses,
        EditorState.readOnly.of(true),
      ],
    });
  }

  /** With no lines, it dims those that it has. @param {Line[] | undefined} lines */
  show(lines) {
    this.view.dom.parentElement?.classList.toggle('stale', !lines);
    if (!lines) return;
    this.#lines = lines;
    const insert = lines.map(({ text }) => text).join('\n');
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, effects: setLineClasses.of(lines.map(({ change }) => change ?? '')) });
    this.#reveal(
      lines.findIndex(({ change }) => change),
      'start',
    );
  }

  /** Highlights what came from one HLSL line. @param {number} [sourceLine] */
  link(sourceLine) {
    const isLinked = (/** @type {Line} */ { source }) => source !== undefined && source === sourceLine;
    const classes = this.#lines.map((line) => (isLinked(line) ? 'linked' : (line.change ?? '')));
    this.view.dispatch({ effects: setLineClasses.of(classes) });
    this.#reveal(this.#lines.findIndex(isLinked), 'nearest');
  }

  /** @param {number} index @param {'start' | 'nearest'} y */
  #reveal(index, y) {
    if (index < 0) return;
    const { from } = this.view.state.doc.line(index + 1);
    this.view.dispatch({
      effects: EditorView.scrollIntoView(from, { y, yMargin: this.view.dom.clientHeight / 4 }),
    });
  }
}
