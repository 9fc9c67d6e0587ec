// The selected stack, in the file that the Pulumi CLI keeps for each project.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { readIfPresent, writeLocalFile } from "../disk.js";
import { pulumiHome, type StateContext } from "../environment.js";
import { isObject, ownField, parseJsonObject, type JsonObject } from "../json.js";
import type { Project } from "./model.js";

type ProjectIdentity = Pick<Project, "name" | "file">;

function selectionFile(context: StateContext, project: ProjectIdentity): string {
  const digest = createHash("sha1").update(project.file).digest("hex");
  return join(pulumiHome(context), "workspaces", `${project.name}-${digest}-workspace.json`);
}

/** A damaged file holds nothing that `stack select` cannot put back. */
function readSelection(file: string): { settings: JsonObject; byBackend: JsonObject } {
  const settings = parseJsonObject(readIfPresent(file)?.toString() ?? "") ?? {};
  return { settings, byBackend: isObject(settings.stacks) ? settings.stacks : {} };
}

export function selectedStack(context: StateContext, project: ProjectIdentity, backendUrl: string): string | undefined {
  const { settings, byBackend } = readSelection(selectionFile(context, project));
  const name = ownField(byBackend, backendUrl) ?? settings.stack;
  return typeof name === "string" && name !== "" ? name : undefined;
}

/** Today's Pulumi reads the entry for the backend, and older ones read `stack`, so both are written. */
export async function selectStack(
  context: StateContext,
  project: ProjectIdentity,
  backendUrl: string,
  fullName: string | undefined,
): Promise<void> {
  const file = selectionFile(context, project);
  const { settings, byBackend } = readSelection(file);
  const holdsPassword = /^[^/]*\/\/[^/]*:[^/]*@|[?&]password=/.test(backendUrl);
  const stacks = { ...byBackend, [backendUrl]: holdsPassword ? undefined : fullName };
  writeLocalFile(file, JSON.stringify({ ...settings, stack: fullName, stacks }, undefined, 4), { mode: 0o600 });
}
