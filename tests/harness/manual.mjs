// The examples in the manual.
import { readProjectFile } from './compiler.mjs';

/** The fenced blocks of a page that name a language, but for the listings that docs.test.mjs keeps current.
 * @param {string} page
 */
export const examplesOf = (page) =>
  Array.from(readProjectFile(page).matchAll(/^(<!--.*-->\n)?```(\w*)\n([\s\S]*?)^```/gm))
    .filter(([, recipe, language]) => language && !recipe)
    .map(([, , language, text]) => ({ language, text }));
