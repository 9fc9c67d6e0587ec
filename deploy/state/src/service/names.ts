// The names of a service's stacks.
import { checkName, isValidName } from "@purlin/support";
import type { StackFilter, StackRef } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { ServiceClient } from "./client.js";
import { stackRef } from "./place.js";

export interface ListedStack {
  readonly ref: StackRef;
  /** Seconds since 1970. */
  readonly lastUpdate?: number;
  readonly resourceCount?: number;
}

interface WireStackList {
  readonly stacks?: readonly (Omit<ListedStack, "ref"> & Record<"orgName" | "projectName" | "stackName", string>)[];
  readonly continuationToken?: string | null;
}

export function parseStackName(text: string, defaultOrganization: string, currentProject?: string): StackRef {
  const parts = text.split("/");
  const organization = parts.length > 1 ? parts[0]! : defaultOrganization;
  const code = "stack/invalid-name";
  if (parts.length > 3 || !isValidName(organization)) {
    const fix = "Write STACK, ORGANIZATION/STACK or ORGANIZATION/PROJECT/STACK.";
    throw new UserError(`${JSON.stringify(text)} is not the name of a stack.`, { code, fix });
  }
  const name = checkName("stack", parts.at(-1)!);
  const project = parts.length === 3 ? checkName("project", parts[1]!) : currentProject;
  if (project !== undefined) return stackRef(organization, project, name);
  throw new UserError(`There is no Pulumi.yaml here to say which project's stack "${name}" is meant.`, {
    code,
    fix: `Run this in the project's folder, or write ${organization}/PROJECT/${name}.`,
  });
}

/** Sorted by full name. */
export async function listStacks(client: ServiceClient, filter: StackFilter = {}): Promise<ListedStack[]> {
  const listed: ListedStack[] = [];
  let continuationToken: string | undefined;
  do {
    const query = { organization: filter.organization, project: filter.project, continuationToken };
    const page = await client.call<WireStackList>("GET", "/api/user/stacks", { query });
    for (const { orgName, projectName, stackName, lastUpdate, resourceCount } of page.stacks ?? []) {
      listed.push({ ref: stackRef(orgName, projectName, stackName), lastUpdate, resourceCount });
    }
    continuationToken = page.continuationToken ?? undefined;
  } while (continuationToken);
  return listed.sort((left, right) => (left.ref.fullName < right.ref.fullName ? -1 : 1));
}
