#!/usr/bin/env node
// `npx refract`: the command line, but for --watch.
import fs from 'node:fs';
import { load } from './node.js';

const compiler = await load();
try {
  const color = process.stderr.isTTY && !process.env.NO_COLOR ? ['--color', 'always'] : [];
  const { status, outputs, messages } = compiler.run([...color, ...process.argv.slice(2)]);
  process.stderr.write(messages);
  for (const { path, text } of outputs) {
    if (path === '-') process.stdout.write(text);
    else fs.writeFileSync(path, text);
  }
  process.exitCode = status;
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
