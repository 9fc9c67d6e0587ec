import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, writeFiles } from "../../../../../test/support/files.js";
import { keyring, secrets } from "../../../../state/src/test-support/stacks.js";
import { Workspace } from "../../workspace/index.js";

/** A project with the stack `dev`, whose key takes no time to derive. */
export async function stackWith(files = {}) {
  const dir = scratch();
  writeFiles(dir, { "Pulumi.yaml": "name: proj\nruntime: nodejs\n", ...files });
  const notices = [];
  const context = { env: { PULUMI_HOME: scratch() }, cwd: dir, notice: (message) => notices.push(message) };
  const workspace = new Workspace(context, keyring);
  const session = await workspace.session(await workspace.parseStackName("dev"));
  await session.stored.create(secrets.provider);
  const read = (name = "Pulumi.dev.yaml") => readFileSync(join(dir, name), "utf8");
  return { dir, workspace, session, notices, read };
}
