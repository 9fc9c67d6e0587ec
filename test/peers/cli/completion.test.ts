import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { debianProgram } from "../../support/debian.js";
import { scratch } from "../../support/files.js";
import { project, purlinCommand } from "../../support/project.js";
import { openTerminal } from "../../support/terminal.js";

const app = project({ "report-one.md": "" });
const bin = scratch();

beforeAll(async () => {
  symlinkSync(purlinCommand[1], join(bin, "purlin"));
  await app.must("stack", "init", "staging");
  await app.must("config", "set", "cloud:region", "north");
});

test.each([
  ["bash", ["--norc"], "source <(purlin completion bash)"],
  ["zsh", ["-f"], "autoload -U compinit; compinit -D -u; source <(purlin completion zsh)"],
  ["fish", ["--no-config"], "set -g fish_autosuggestion_enabled 0; purlin completion fish | source"],
])("Tab in %s completes commands, flags, stacks, files and config keys", async (shell, flags, load) => {
  const env = { ...app.env, HOME: scratch(), PATH: bin + delimiter + app.env.PATH };
  const terminal = await openTerminal([await debianProgram(shell), ...flags], { cwd: app.dir, env, columns: 150 });
  await terminal.type(`${load}; echo load''ed\n`);
  await terminal.waitFor("loaded");
  await terminal.type("purlin prev\t--sta\tst\t--report rep\t");
  expect(await terminal.waitFor("report-one.md")).toContain("purlin preview --stack staging --report report-one.md");
  await terminal.type("\u0015purlin config get cloud:re\t\n");
  await terminal.waitFor("north");
});
