// The fault sweep with the real CLI and a real `kill -9`, at each change that a command makes to the disk.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { exportStack, exportText } from "../../deploy/automation/src/stacks/transfer.js";
import { describeFaultSweep } from "../../deploy/automation/src/test-support/fault-sweep.js";
import { SWEPT_COMMANDS } from "../../deploy/automation/src/test-support/swept-commands.js";
import { FileStore } from "../../deploy/state/src/stores/file.js";
import { item } from "../../deploy/state/src/test-support/stacks.js";
import { scratch, writeFiles } from "../support/files.js";
import { cleanEnv, purlinCommand } from "../support/project.js";

vi.mock("node:crypto", async (importOriginal) => {
  const { withQuickKeys } = await import("../support/quick-keys.js");
  return withQuickKeys(await importOriginal());
});

/** Loaded before the CLI. A write is cut in half by the kill, and any other change is not made. */
const KILLER = `
const crypto = require("node:crypto");
const fs = require("node:fs");
const { pbkdf2 } = crypto;
crypto.pbkdf2 = (passphrase, salt, _rounds, ...rest) => pbkdf2(passphrase, salt, 1, ...rest);

let changesLeft = Number(process.env.KILL_AT);
function countChange(beforeKill) {
  if (changesLeft-- > 0) return;
  beforeKill?.();
  process.kill(process.pid, "SIGKILL");
}
for (const name of ["renameSync", "linkSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (fs.existsSync(path)) countChange();
    return real(path, ...rest);
  };
}
const { writeSync } = fs;
fs.writeSync = (descriptor, bytes, ...rest) => {
  if (descriptor > 2) countChange(() => writeSync(descriptor, bytes.slice(0, bytes.length / 2)));
  return writeSync(descriptor, bytes, ...rest);
};`;

const firstState = async (team) => {
  const exported = await exportStack(await team.open("dev"), { version: 1, showSecrets: true });
  return Buffer.concat([...exportText(exported)]);
};

const { urn } = item("a");
/** `up` is left to the kill soak, which has a cloud to compare with. */
const LINES = {
  cancel: { line: "cancel dev --yes --force" },
  "stack init": { line: "stack init new --copy-config-from dev" },
  "stack rm": { line: "stack rm dev --yes --force --remove-backups" },
  "stack rename": { line: "stack rename prod --stack dev" },
  "stack tag set": { line: "stack tag set cost low --stack dev" },
  "stack restore": { line: "stack restore 1 --yes --stack dev" },
  "stack import": { line: "stack import --stack dev", input: firstState },
  "state move": { line: `state move ${urn} --source dev --dest other --yes` },
  "state delete": { line: `state delete ${urn} --yes --stack dev` },
  "state rename": { line: `state rename ${urn} first --yes --stack dev` },
  "state repair": { line: "state repair --yes --stack dev" },
  "stack change-secrets-provider": { line: "stack change-secrets-provider passphrase --stack dev", input: () => "new" },
  "config refresh": { line: "config refresh --stack dev" },
};

async function runUntilKilled(team, { line, input }, _fault, point) {
  const tools = scratch();
  writeFiles(tools, { "killer.js": KILLER });
  const env = {
    ...cleanEnv(),
    ...team.workspace().env,
    PULUMI_BACKEND_URL: `file://${team.store.address("")}`,
    KILL_AT: String(point),
  };
  const [node, cli] = purlinCommand;
  const args = ["--require", join(tools, "killer.js"), cli, ...line.split(" ")];
  const { status, signal, stderr } = spawnSync(node, args, { cwd: team.cwd, env, input: await input?.(team) });
  if (signal === null) expect(status, String(stderr)).toBe(0);
  return { saboteur: { hasStruck: signal === "SIGKILL", deliver: async () => {} } };
}

describeFaultSweep("a disk", {
  open: () => new FileStore(scratch()),
  commands: Object.fromEntries(Object.entries(LINES).map(([name, how]) => [name, { ...SWEPT_COMMANDS[name], ...how }])),
  kinds: { "is where the process is killed": { run: runUntilKilled } },
});
