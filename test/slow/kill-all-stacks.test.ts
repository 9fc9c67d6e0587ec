import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALL, ledgerGroup } from "../support/ledger-group.js";
import { ENTRY_TYPE } from "../support/ledger.js";

const step = (name: string, value: string) => `exports.id = entry("${name}", { value: ${value}, sleep: 50 }).id;`;
const PROGRAMS = {
  app: step("host", `[from("db").requireOutput("id"), from("network").requireOutput("id")]`),
  db: step("table", `from("network").requireOutput("id")`),
  network: step("subnet", "1"),
};
const MOMENTS = [
  "Previewing update",
  "Previewing update (db/dev)",
  "Updating (dev",
  ...Object.keys(PROGRAMS).flatMap((name) => [`[${name}/dev] Updating`, `[${name}/dev] Resources:`]),
  ...["subnet", "table", "host"].flatMap((name) => [`${name} creating`, `${name} created`]),
];

test.each(MOMENTS)("up --all, killed when it prints %j, can be run again", async (moment) => {
  const group = await ledgerGroup(PROGRAMS);
  const running = group.start("up", ...ALL, "--yes");
  running.child.stdout.on("data", () => running.soFar().includes(moment) && running.child.kill("SIGKILL"));
  expect((await running.done).output).toContain(moment);

  const again = await group.run("up", ...ALL, "--yes");
  if (again.code !== 0) {
    // As a person would: look for the object of the interrupted create, and here remove it.
    const [, name] = /interrupted while it created these[^]*?Entry::(\w+)/.exec(again.output);
    if (group.cloud().includes(`${name}-1`)) group.forget(`${name}-1`);
    await group.must("refresh", ...ALL, "--yes", "--clear-pending-creates");
    await group.must("up", ...ALL, "--yes");
  }
  const savedIds = Object.keys(PROGRAMS).flatMap((name) => {
    const { checkpoint } = JSON.parse(readFileSync(join(group.backend, `.pulumi/stacks/${name}/dev.json`), "utf8"));
    return checkpoint.latest.resources.filter(({ type }) => type === ENTRY_TYPE).map(({ id }) => id);
  });
  expect([group.cloud(), savedIds]).toEqual([
    ["host-1", "subnet-1", "table-1"],
    ["host-1", "table-1", "subnet-1"],
  ]);
});
