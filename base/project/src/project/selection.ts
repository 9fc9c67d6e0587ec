// The selected stack, in the file that the Pulumi CLI keeps for each project.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { isObject, ownField, parseJsonObject, pulumiHome, type JsonObject, type StateContext } from "@purlin/support";
import { editFile, readIfPresent } from "@purlin/support/files";
import type { Project } from "./model.js";

type ProjectIdentity = Pick<Project, "name" | "file">;

function selectionFile(context: StateContext, project: ProjectIdentity): string {
  const digest = createHash("sha1").update(project.file).digest("hex");
  return join(pulumiHome(context), "workspaces", `${project.name}-${digest}-workspace.json`);
}

/** A damaged file holds nothing that `stack select` cannot put back. */
function parseSelection(bytes: Buffer | undefined): { settings: JsonObject; byBackend: JsonObject } {
  const settings = parseJsonObject(bytes?.toString() ?? "") ?? {};
  return { settings, byBackend: isObject(settings.stacks) ? settings.stacks : {} };
}

export function selectedStack(context: StateContext, project: ProjectIdentity, backendUrl: string): string | undefined {
  const { settings, byBackend } = parseSelection(readIfPresent(selectionFile(context, project)));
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
  const holdsPassword = /^[^/]*\/\/[^/]*:[^/]*@|[?&]password=/.test(backendUrl);
  const select = (current: Buffer | undefined): string => {
    const { settings, byBackend } = parseSelection(current);
    const stacks = { ...byBackend, [backendUrl]: holdsPassword ? undefined : fullName };
    return JSON.stringify({ ...settings, stack: fullName, stacks }, undefined, 4);
  };
  editFile(selectionFile(context, project), select, { private: true });
}
