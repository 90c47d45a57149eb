// The IR's text form, the verifier, and the ways to look at passes.
import assert from 'node:assert/strict';
import test from 'node:test';
import { parseCase } from './harness/case.mjs';
import { inTemporaryFolder, projectFiles, readProjectFile, refract } from './harness/compiler.mjs';

/** @param {string} input @param {string[]} args */
const opt = (input, ...args) => refract(['opt', '-', ...args], { input });

test('the IR of every case reads back and prints the same', () => {
  let count = 0;
  for (const file of [
    ...projectFiles('examples', /^[^/]*\.hlsl$/),
    ...projectFiles('tests/cases', /\.hlsl$/),
  ]) {
    const { flags, diagnostics } = parseCase(file, readProjectFile(file));
    if (
      diagnostics.some(({ severity }) => severity === 'error') ||
      flags.some((flag) => /^(-P$|--dump)/.test(flag))
    )
      continue;
    const { status, stdout, stderr } = refract([file, '-I', 'tests/include', ...flags, '--dump', 'ir']);
    assert.equal(status, 0, stderr);
    const again = opt(stdout);
    assert.equal(again.stderr + again.stdout, stdout, file);
    ++count;
  }
  assert.ok(count > 0);
});

test('awkward names and numbers read back', () => {
  const text = `constant @"a \\"b\\"" = f32x4(0x7fc00001, -0.0, 1e-45, 3.4028235e+38)
constant @limits = [2]i64(-9223372036854775808, 9223372036854775807)

function @"operator+"(%x: f32x4, %x.1: f16): i64 {
  %1: f32x4 = add %x, @"a \\"b\\"" !precise
  %2: f16 = add %x.1, f16(0x7c00)
  %3: i64 = extract @limits, 0
  return %3
}
`;
  assert.equal(opt(text).stdout, text);
});

test('malformed text is an error at its line', () => {
  for (const [body, message] of [
    ['frobnicate 1', 'an operation'],
    ['return %nothing', 'a name that is defined above'],
    ['%1: f33 = let 1', 'a type'],
    ['%1: u16 = let u16(65536)', 'a value'],
    ['%1: f32x2 = let f32x2(1.0)', "','"],
    ['discard !loudly', 'an attribute'],
    [`%1: ${'*'.repeat(1000)}f32 = var`, 'less nesting'],
  ]) {
    const { status, stderr } = opt(`function @f() {\n  ${body}\n  return\n}\n`);
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`^<stdin>:2:\\d+: error: expected ${message}.*\\[ir-syntax\\]`));
  }
});

test('the verifier finds each kind of fault', () => {
  for (const [body, message] of [
    ['%1: f32 = add 1.0, 1\n return', 'do not fit'],
    ['%1: i32 = extract i32x2(), 2\n return', 'do not fit'],
    ['return 1', 'do not fit'],
    ['call 0\n return', 'do not fit'],
    ['discard', 'no terminator'],
    ['return\n return', 'not last'],
    ['break', 'outside any loop'],
    ['if true {\n %1: i32 = let 1\n yield\n } else { yield }\n %2: i32 = let %1\n return', 'not visible'],
    [
      'loop { yield true } body {\n %1: bool = let true\n yield\n } latch { yield %1 }\n return',
      'not visible',
    ],
    ['switch 1 {\n case 1 { yield }\n }\n return', 'exactly one default'],
    ['%1: i32 = phi\n return', 'not where paths join'],
    ['if true { yield 1 } else { yield }\n %1: i32 = phi\n return', 'do not fit the phis'],
    ['if true { yield 1 } else { yield 1.0 }\n %1: i32 = phi\n return', 'do not fit the phis'],
    ['loop 1 { yield true } body { break } latch { yield }\n return', 'do not fit the phis'],
  ]) {
    assert.match(
      opt(`function @f() {\n${body}\n}\n`).stderr,
      new RegExp(`${message}.*\\[invalid-ir\\]`),
      body,
    );
  }
});

test('a 64-bit atomic cannot be emulated', () => {
  const text = 'workgroup @n: *u64\nfunction @f() {\n %1: u64 = atomic_add @n, u64(1)\n return\n}\n';
  assert.match(opt(text, '--pass', 'emulate_int64').stderr, /^<stdin>:3:2: .*\[wide-atomic\]/);
});

const counting = `RWStructuredBuffer<uint> Out;
[shader("compute")] [numthreads(1, 1, 1)] void main() {
  uint step;
  step = Out[1];
  for (uint i = 0; i < 4; i++) if (i != step) Out[0] += i;
}`;

test('--changes shows only what a pass did', () => {
  const { stdout } = refract(['-', '--print-after', 'promote_variables', '--changes'], { input: counting });
  assert.match(stdout, /^- +%step: \*u32 = var\b[\s\S]*^\+ +%step: u32 = let /m);
  assert.doesNotMatch(stdout, /^.entry /m);
});

test('--list-passes names what --print-after takes, and a wrong name gets a suggestion', () => {
  const lines = refract(['--list-passes', '-O2']).stdout.trimEnd().split('\n');
  const dumped = refract(['-', '-O2', '--print-after', 'all'], { input: counting }).stdout;
  assert.deepEqual(
    Array.from(dumped.matchAll(/^\/\/ after (\w+)/gm), ([, name]) => name),
    ['lowering', ...lines.map((line) => line.split(' ')[0])],
  );
  for (const flag of ['--pass', '--print-after']) {
    const { status, stderr } = refract(['-', flag, 'simplfy'], { input: counting });
    assert.equal(status, 2);
    assert.match(stderr, /\[unknown-pass\]\n.*did you mean 'simplify'/);
  }
});

test("a target's passes need an entry point", () => {
  for (const target of ['wgsl', 'glsl', 'msl']) {
    const { status, stderr } = opt('function @f() { return }', '--target', target, '--pass', 'link_stages');
    assert.equal(status, 1);
    assert.match(stderr, /\[no-entry-points\]/);
  }
});

test('--dump cfg gives a loop its edges', () => {
  const text = 'function @f(%c: bool) {\n loop { yield %c } body { continue } latch { yield }\n return\n}\n';
  const edges = opt(text, '--dump', 'cfg').stdout.match(/n\d -> n\d.*/g);
  assert.deepEqual(edges, [
    'n0 -> n2',
    'n2 -> n3 [label="true"]',
    'n2 -> n1 [label="false"]',
    'n3 -> n4',
    'n4 -> n2',
  ]);
});

test('folding through a long chain of vectors fits the stack', () => {
  const links = Array.from({ length: 50_000 }, (_, i) => `%v.${i + 1}: f32x2 = swizzle %v.${i}, yx\n`);
  const text = `function @f(%v: f32x2): f32 {\n${links.join('')}%1: f32 = extract %v.50000, 0\nreturn %1\n}\n`;
  const { stdout } = inTemporaryFolder({ 'a.ir': text, 'a.json': '{"arguments": [[1, 2]]}' }, (cwd) =>
    refract(['run', 'a.ir', '-E', 'f', '-O2', '--input', 'a.json'], { cwd }),
  );
  assert.deepEqual(JSON.parse(stdout), { result: 1 });
});
