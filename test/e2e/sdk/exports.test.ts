import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { must } from "../../support/process.js";
import { cleanEnv, project, publishedSdk } from "../../support/project.js";
import { compile } from "../../support/type-surface.js";

const USAGE = `
import * as ours from "purlin";
import * as theirs from "@pulumi/pulumi";
import { simulate } from "purlin/testing";
import { File } from "purlin/system";

declare const ourOutput: ours.Output<{ hosts: string[] }>, theirOutput: theirs.Output<{ hosts: string[] }>;
export const crossed: [theirs.Output<string>, ours.Output<string>] = [ourOutput.hosts[0], theirOutput.hosts[0]];
export const joined: ours.Output<[number, string[]]> = ours.all([1, theirOutput.hosts]);
declare const ourOptions: ours.CustomResourceOptions, theirOptions: theirs.CustomResourceOptions;
export const options: [theirs.CustomResourceOptions, ours.CustomResourceOptions] = [ourOptions, theirOptions];
export const setting: theirs.Output<number> = new ours.Config().requireSecretNumber("size");
export const reference = new ours.StackReference("net");
export const inferred = new File("a", { path: theirs.output("a") }).path.apply((path) => ({ path }));
export const run = simulate(() => ({ port: ours.output(80) })).then((run) => {
  const typed: [number, string, string] = [run.outputs.port, run.one(File).inputs.path, run.one(File).outputs.sha256];
  // @ts-expect-error
  return [typed, run.one(File).inputs.paht];
});
`;

const site = project({ "use.ts": USAGE }, { pulumiSdk: publishedSdk });
const program = compile(join(site.dir, "use.ts"));

test("types pass both ways under TypeScript 5.9 --strict, and ours need no skipLibCheck", () => {
  const files = program.getSourceFiles().filter(({ fileName }) => !fileName.includes("/node_modules/"));
  const problems = files.flatMap((file) => program.getSemanticDiagnostics(file));
  const declarations = program.getDeclarationDiagnostics(program.getSourceFile(join(site.dir, "use.ts")));
  expect(ts.formatDiagnostics([...problems, ...declarations], ts.createCompilerHost({}))).toBe("");
  expect(files.map(({ fileName }) => fileName).join("\n")).not.toContain("protocol/src/messages.d.ts");
});

test.each([
  ["require", 'require("purlin");'],
  ["import", 'await import("purlin");'],
])("%s loads no dependency, and none of the lazy namespaces", async (_name, load) => {
  const script = `(async () => { ${load} console.log(Object.keys(require.cache).join("\\n")); })()`;
  const { stdout } = await must([process.execPath, "-e", script], { cwd: site.dir, env: cleanEnv() });
  expect(stdout).toContain("sdk-nodejs");
  expect(stdout).not.toMatch(/node_modules|automation|dynamic\/|provider\/|messages\.js/);
});
