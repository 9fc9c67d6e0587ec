import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { linkPackage, repoRoot } from "../../support/files.js";
import { must } from "../../support/process.js";
import { project, publishedSdk } from "../../support/project.js";
import { publishedPackages } from "../../support/published.js";
import { compile, publicNames } from "../../support/type-surface.js";

const PROGRAM = `
import * as github from "@pulumi/github";
import * as random from "@pulumi/random";
import * as purlin from "purlin";
import { simulate } from "purlin/testing";

function program() {
  const provider = new github.Provider("acme", { token: purlin.secret("t0ken") });
  const parent = new purlin.ComponentResource("test:index:Team", "team", {}, { providers: [provider] });
  const password = new random.RandomPassword("pw", { length: 12 });
  const owner = github.getUserOutput({ username: purlin.output("octo") }, { parent }).login;
  const repo = new github.Repository("repo", { name: purlin.interpolate\`\${owner}-\${purlin.getStack()}\` }, { parent });
  const args = { repository: repo.name, secretName: "PW", value: password.result };
  new github.ActionsSecret("secret", args, { parent });
  return { repo: repo.name, password: purlin.concat("pw=", password.result), region: github.config.owner };
}

void simulate(program, {
  config: { "github:owner": "acme" },
  outputs: ({ name }) => (name === "pw" ? { result: "swordfish" } : {}),
  functions: { "github:index/getUser:getUser": ({ username }) => ({ login: username }) },
}).then((run) => {
  const { inputs, secretInputs, options } = run.one(github.ActionsSecret);
  console.log(JSON.stringify({ outputs: run.outputs, secretOutputs: run.secretOutputs, inputs, secretInputs, options }));
});
`;

let packages: string;

beforeAll(async () => {
  packages = await publishedPackages();
});

async function buildAndRun(pulumiSdk: string) {
  const site = project({ "index.ts": PROGRAM }, { pulumiSdk });
  // Copied, so that they find this project's SDK and not the one beside their own folder.
  for (const name of ["@pulumi/random", "@pulumi/github"]) {
    cpSync(join(packages, name), join(site.dir, "node_modules", name), { recursive: true });
  }
  linkPackage(site.dir, "@types/node", join(repoRoot, "node_modules/@types/node"));
  const tsc = join(repoRoot, "test/node_modules/typescript/bin/tsc");
  const checks = pulumiSdk === repoRoot ? [] : ["--skipLibCheck"];
  await must([process.execPath, tsc, "--strict", "--module", "nodenext", ...checks, "index.ts"], { cwd: site.dir });
  return JSON.parse((await must([process.execPath, "index.js"], { cwd: site.dir, env: site.env })).stdout);
}

test.each([
  ["an alias of ours", repoRoot],
  ["the published SDK, beside ours", publishedSdk],
])("@pulumi/random and @pulumi/github build and run on our runtime when @pulumi/pulumi is %s", async (_name, sdk) => {
  const result = await buildAndRun(sdk);
  expect(result).toMatchObject({
    outputs: { repo: "octo-test", password: "pw=swordfish", region: "acme" },
    secretOutputs: ["password"],
    inputs: { repository: "octo-test", secretName: "PW", value: "swordfish" },
    secretInputs: ["value"],
    options: { provider: expect.stringMatching(/pulumi:providers:github::acme$/) },
  });
  expect(result.options.dependsOn.map((urn) => urn.split("::").at(-1)).toSorted()).toEqual(["pw", "repo"]);
});

test("purlin/policy has every public name of @pulumi/policy", () => {
  const { dir } = project({ "use.ts": 'import "purlin/policy";\nimport "@pulumi/policy";\n' });
  linkPackage(dir, "@pulumi/policy", join(packages, "@pulumi/policy"));
  const program = compile(join(dir, "use.ts"));
  const [ours, theirs] = ["purlin/policy", "@pulumi/policy"].map((name) => publicNames(program, name));
  expect(theirs.length).toBeGreaterThan(50);
  expect(theirs.filter((name) => !ours.includes(name))).toEqual([]);
});
