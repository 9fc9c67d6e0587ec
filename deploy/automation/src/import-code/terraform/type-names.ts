// Lets an import give a type by Terraform's name, such as `aws_s3_bucket`.
import { addedProviders, describeProvider } from "@purlin/packaging/terraform";
import { didYouMean } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import type { Workspace } from "../../workspace/index.js";
import { BAD_IMPORT, type ImportDocument, type ImportResource } from "../document.js";

function hasTerraformType({ type, component }: ImportResource): boolean {
  return !component && /^[a-z][\w-]*_[\w-]+$/.test(type);
}

/** Where two providers have a type, as `google` and `google-beta` do, the one that it is named after is meant. */
async function tokensByType({ project, env, context }: Workspace): Promise<Map<string, string>> {
  const tokens = new Map<string, string>();
  const log = (message: string): void => context.notice?.(message);
  for (const { args, dir } of addedProviders(project.dir)) {
    const provider = await describeProvider({ args, dir, env, log, restoring: true });
    for (const [type, token] of provider.tokens) {
      if (!tokens.has(type) || type.startsWith(`${provider.name}_`)) tokens.set(type, token);
    }
  }
  return tokens;
}

export async function withTerraformTypes(workspace: Workspace, document: ImportDocument): Promise<ImportDocument> {
  if (!document.resources.some(hasTerraformType)) return document;
  const tokens = await tokensByType(workspace);
  const resources = document.resources.map((resource, index) => {
    const type = hasTerraformType(resource) ? tokens.get(resource.type) : resource.type;
    if (type) return { ...resource, type };
    throw new UserError(`No Terraform provider of this project has the type ${resource.type}.`, {
      code: BAD_IMPORT,
      at: document.locate?.(["resources", index, "type"]),
      fix: didYouMean(resource.type, tokens.keys()) ?? "Add it with `purlin package add terraform-provider SOURCE`.",
    });
  });
  return { ...document, resources };
}
