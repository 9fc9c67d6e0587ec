import { describe, expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { programFolder, runHosted } from "../../support/hosted.js";

const UNCHECKED = { options: { typecheck: false } };

async function failureOf(dir: string, options: object = UNCHECKED) {
  const { ok, errors, printed } = await runHosted(dir, options);
  expect(ok).toBe(false);
  expect(errors).toHaveLength(1);
  expect(errors[0] + printed).not.toContain(repoRoot);
  expect(errors[0] + printed).not.toContain("node:internal");
  return errors[0];
}

describe.each(["purlin", "published"])("on the %s SDK", (sdk) => {
  test("an error is shown once, at its TypeScript line, whatever the folder is called", async () => {
    const files = {
      "src/lib.ts": "interface A {}\n\nexport function explode(a: A): never {\n  throw new Error('bad');\n}",
      "src/app.ts": "import { explode } from './lib';\ntype B = 1;\nawait 0;\nexplode({});",
    };
    const error = await failureOf(programFolder(files, sdk, "My Infra/café #2"), { main: "src/app.ts" });
    expect(error).toMatch(/^bad\n\s+at .*explode \(.*lib\.ts:4:9\)\n\s+at .*app\.ts:4:/);
  });

  test.each([
    ["process.exit(0)", "process.exit(0);", /^The program exited/],
    ["a top-level await that never ends", "await new Promise(() => {});", /never|settle/],
    ["a rejection that nothing handles", "Promise.reject(new Error('stray'));", /stray/],
  ])("%s is a failure", async (_name, source, message) => {
    expect(await failureOf(programFolder({ "index.js": source }, sdk))).toMatch(message);
  });
});

test.each([
  ["a signal", "process.kill(process.pid, 'SIGKILL');", /was ended by SIGKILL/],
  ["an exit code that is only set", "process.exitCode = 3;", /exited with code 3/],
  ["the exit code that means already reported", "process.exit(32);", /exited with code 32/],
  [
    "an exit that hides its code",
    "process.on('exit', () => (process.exitCode = 0)); process.exit(1);",
    /before it had/,
  ],
  ["an error in a timer", "setTimeout(() => { throw new Error('late'); }, 20);", /late/],
  ["a thrown text", "throw 'just text';", /just text/],
  ["a syntax error", "const a = 1;\nconst b = ;", /^index\.ts:2:11: Expression expected/],
  ["a missing package", "\nimport { a } from 'absent';\na();", /^index\.ts:2: Cannot find module "absent"\.\nInstall/],
  ["a missing file", "\nrequire('./absent');", /Cannot find module '\.\/absent'\n\s+at .*index\.ts:2/],
  ["require of an async module", "require('./async');", /async\.ts: The file has a top-level await/],
])("%s is a failure", async (_name, source, message) => {
  expect(await failureOf(programFolder({ "index.ts": source, "async.ts": "await 0;" }))).toMatch(message);
});

test.each([
  ["a syntax error in plain JavaScript", { "index.js": "\nconst b = ;" }, {}, /index\.js:2/],
  ["no entry", {}, {}, /There is no index\.ts or index\.js/],
  ["a main that is missing", {}, { main: "src/app.ts" }, /app\.ts does not exist/],
  ["a broken package.json", { "index.js": "", "package.json": '{\n"a": 1,\n}' }, {}, /package\.json:3:1: /],
  ["a broken tsconfig.json", { "index.ts": "", "tsconfig.json": '{\n"files" []}' }, {}, /^tsconfig\.json:2:9: /],
  ["a base that is missing", { "index.ts": "", "tsconfig.json": '{"extends":"./x"}' }, {}, /^tsconfig\.json: .*x/],
  [
    "a tsconfig option that is wrong",
    { "index.ts": "" },
    { options: { tsconfig: "a.json" } },
    /a\.json, which does not/,
  ],
  ["an argument that Node refuses", { "index.js": "" }, { options: { nodeargs: "--nonsense" } }, /exited with code 9/],
])("%s is explained", async (_name, files, options, message) => {
  expect(await failureOf(programFolder(files), options)).toMatch(message);
});

test.each([
  [{ typechek: false }, 'no option "typechek".\nDid you mean "typecheck"?'],
  [{ typescript: "no" }, '"typescript" must be true or false'],
  [{ packagemanager: "deno" }, "must be one of auto, npm, yarn, pnpm, bun"],
  [{ nodeargs: "--title 'open" }, "unclosed quote"],
])("the runtime options %j are refused", async (options, message) => {
  await expect(runHosted(programFolder({}), { options })).rejects.toThrow(message);
});

test("a program that the engine no longer needs is ended, even while it spins", async () => {
  const stop = new AbortController();
  const dir = programFolder({
    "index.js": "new (require('purlin').CustomResource)('a:b:C', 'c').id.apply(() => { for (;;); });",
  });
  const result = await runHosted(dir, { signal: stop.signal, onResource: (name) => name === "c" && stop.abort() });
  expect(result).toMatchObject({ ok: false, errors: [] });
});

test("all that a program prints arrives", async () => {
  const { printed } = await runHosted(programFolder({ "index.js": "console.log('x'.repeat(3_000_000));" }));
  expect(printed).toHaveLength(3_000_001);
});
