import { UserError } from "@purlin/support";
import { schemaFromPlugin } from "../schema/from-plugin.js";
import type { ProviderSchema } from "../schema/shapes.js";
import type { TerraformPlugin } from "./start.js";

export async function readPluginSchema({ client, protocol }: TerraformPlugin): Promise<ProviderSchema> {
  const reply = await client.getProviderSchema({});
  const errors = reply.diagnostics.filter(({ severity }) => severity !== "warning");
  if (errors.length === 0) return schemaFromPlugin(reply, protocol);
  const reasons = errors.map(({ summary, detail }) => `${summary} ${detail}`.trim());
  throw new UserError(`The provider could not give its schema:\n${reasons.join("\n")}`, {
    code: "terraform/no-schema",
  });
}
