import { isRpcError, RpcCode } from "@purlin/protocol/rpc";
import { UserError } from "../../error-codes.js";
import { schemaFromPlugin } from "../schema/from-plugin.js";
import type { ProviderSchema } from "../schema/shapes.js";
import type { Diagnostic, IdentitySchemasReply } from "./messages.js";
import type { TerraformPlugin } from "./start.js";

function refuseErrors(diagnostics: readonly Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity !== "warning");
  if (errors.length === 0) return;
  const reasons = errors.map(({ summary, detail }) => `${summary} ${detail}`.trim());
  throw new UserError(`The provider could not give its schema:\n${reasons.join("\n")}`, {
    code: "terraform/no-schema",
  });
}

async function readIdentities({ client }: TerraformPlugin): Promise<IdentitySchemasReply> {
  try {
    return await client.getResourceIdentitySchemas({});
  } catch (error) {
    // Providers from before Terraform 1.12 do not have the call.
    if (isRpcError(error, RpcCode.unimplemented)) return { resources: {}, diagnostics: [] };
    throw error;
  }
}

export async function readPluginSchema(plugin: TerraformPlugin): Promise<ProviderSchema> {
  const reply = await plugin.client.getProviderSchema({});
  refuseErrors(reply.diagnostics);
  const identities = await readIdentities(plugin);
  refuseErrors(identities.diagnostics);
  return schemaFromPlugin(reply, identities.resources, plugin.protocol);
}
