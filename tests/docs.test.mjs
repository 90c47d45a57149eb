// A comment above a fenced block says where its text comes from, so no listing can go stale:
//   <!-- refract ARGUMENTS -->   what the compiler prints
//   <!-- file PATH -->           a file of the project
// Either may end with `; from TEXT; lines N`. `make docs` rewrites the blocks.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { projectFiles, projectRoot, readProjectFile, refract } from './harness/compiler.mjs';

const listing = /(<!-- (refract|file) (.*?) -->\n```\w*\n)[\s\S]*?^```/gm;

/** @param {string} kind @param {string} recipe */
function textOf(kind, recipe) {
  const [subject, ...options] = recipe.split('; ');
  const printed =
    kind === 'file' ? { stdout: readProjectFile(subject), stderr: '' } : refract(subject.split(' '));
  let lines = (printed.stdout + printed.stderr).trimEnd().split('\n');
  for (const option of options) {
    const value = option.slice(option.indexOf(' ') + 1);
    if (option.startsWith('lines ')) {
      lines = lines.slice(0, Number(value));
    } else {
      const start = lines.findIndex((line) => line.includes(value));
      assert.notEqual(start, -1, `'${value}' is not in '${subject}'`);
      lines = lines.slice(start);
    }
  }
  return lines.join('\n');
}

for (const page of ['README.md', 'CHANGELOG.md', ...projectFiles('docs', /\.md$/)]) {
  test(`${page} has current listings and working links`, () => {
    const text = readProjectFile(page);
    const current = text.replace(
      listing,
      (_, opening, kind, recipe) => `${opening}${textOf(kind, recipe)}\n\`\`\``,
    );
    if (process.env.REWRITE_DOCS) fs.writeFileSync(path.join(projectRoot, page), current);
    else assert.equal(text, current, 'run `make docs`');
    const prose = text.replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, '');
    for (const [, target] of prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(
        fs.existsSync(path.join(projectRoot, path.dirname(page), target)),
        `${target} does not exist`,
      );
    }
  });
}
