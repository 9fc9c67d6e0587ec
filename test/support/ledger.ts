// A provider whose cloud is a folder, so that a test can hold the state against what was really made.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, scratch, writeFiles } from "./files.js";
import { project, type ProjectOptions } from "./project.js";

export const UP = ["up", "--yes", "--skip-preview"];
export const REFRESH = ["refresh", "--yes", "--skip-preview"];
export const ENTRY_TYPE = "ledger:index:Entry";

const anything = { $ref: "pulumi.json#/Any" };
const inputProperties = { value: anything, hold: anything, sleep: anything, fail: anything };
const schema = {
  name: "ledger",
  resources: { [ENTRY_TYPE]: { inputProperties, properties: { ...inputProperties, token: anything } } },
};

const PROVIDER = `#!/usr/bin/env node
const fs = require("node:fs");
const { join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { defineProvider, serveProvider } = require(${JSON.stringify(join(repoRoot, "dist/sdk-nodejs/src/provider"))});
const { LEDGER_DIR, LEDGER_TOKEN } = process.env;
const fileOf = (id) => join(LEDGER_DIR, "cloud", id);
const made = { outputs: { token: LEDGER_TOKEN }, secretOutputs: ["token"] };

const Entry = {
  async create({ name, inputs, log }) {
    if (inputs.fail) {
      log.warn("about to refuse " + JSON.stringify(inputs.value));
      console.error("refusing " + JSON.stringify(inputs.value));
      throw new Error("refused " + JSON.stringify(inputs.value));
    }
    let serial = 1;
    while (fs.existsSync(fileOf(name + "-" + serial))) serial++;
    fs.writeFileSync(fileOf(name + "-" + serial), "");
    await sleep(inputs.sleep ?? 0);
    while (inputs.hold && !fs.existsSync(join(LEDGER_DIR, "released"))) await sleep(20);
    return { id: name + "-" + serial, ...made };
  },
  read: ({ id }) => (fs.existsSync(fileOf(id)) ? made : undefined),
  update: () => made,
  delete: ({ id }) => fs.rmSync(fileOf(id)),
};
serveProvider(defineProvider({ resources: { Entry } }), { schema: ${JSON.stringify(schema)} });
`;

/** A program in which `entry(name, inputs, options)` makes a resource. `hold` keeps its create open until `release`. */
export function ledgerProgram(body: string): Record<string, string> {
  const prelude = `const pulumi = require("@pulumi/pulumi");
    const entry = (name, inputs, options) =>
      new pulumi.CustomResource("${ENTRY_TYPE}", name, { token: undefined, ...inputs }, options);`;
  return { "index.js": `${prelude}\n${body}\n` };
}

function processFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

export function ledgerProject(body: string, options: ProjectOptions = {}) {
  const ledger = scratch();
  mkdirSync(join(ledger, "cloud"));
  writeFiles(ledger, { "bin/pulumi-resource-ledger": PROVIDER });
  const PATH = [join(ledger, "bin"), join(repoRoot, "test/bench/support/bin"), process.env.PATH].join(":");
  const env = { PATH, LEDGER_DIR: ledger, LEDGER_TOKEN: "made-by-the-provider", ...options.env };
  const app = project({ "package.json": "{}", ...ledgerProgram(body) }, { pulumiSdk: repoRoot, ...options, env });
  return {
    ...app,
    /** The IDs of what exists. An entry that was created twice ends in `-2`. */
    cloud: () => readdirSync(join(ledger, "cloud")).sort(),
    forget: (id: string) => rmSync(join(ledger, "cloud", id)),
    release: () => writeFileSync(join(ledger, "released"), ""),
    /** The command lines of the processes that run for this project. Linux only. */
    commandLines() {
      const isOurs = (pid: string) => processFile(pid, "environ").includes(`LEDGER_DIR=${ledger}\0`);
      const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && isOurs(name));
      return pids.map((pid) => processFile(pid, "cmdline"));
    },
    async state() {
      const { resources = [], pending_operations = [] } = JSON.parse(
        (await app.must("stack", "export")).stdout,
      ).deployment;
      const ids = resources.filter(({ type }) => type === ENTRY_TYPE).map(({ id }) => id as string);
      const pending = pending_operations.map(({ resource }) => resource.urn.split("::").at(-1) as string);
      return { ids: ids.sort(), pending: pending.sort() };
    },
  };
}

/** The flags that adopt the object of an interrupted create. */
export function adoptFlags(id: string): string[] {
  const urn = `urn:pulumi:dev::proj::${ENTRY_TYPE}::${id.replace(/-\d+$/, "")}`;
  return ["--import-pending-creates", urn, "--import-pending-creates", id];
}
