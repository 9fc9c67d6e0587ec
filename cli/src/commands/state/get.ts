import { describeResource } from "@purlin/automation";
import { printableText } from "@purlin/display";
import { defineCommand, flag, jsonFlag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

export const command = defineCommand({
  description: "Name the resource by its name, if no other has it, or by its URN.",
  args: "NAME",
  flags: { stack: stackFlag, showSecrets: flag.boolean("Show secrets in the clear"), json: jsonFlag },
  examples: ["purlin state get note", "purlin state get note --json"],
  async run({ args: [name = ""], flags }, context) {
    const resource = await describeResource(await stackFor(context, flags), name, flags.showSecrets);
    if (flags.json) return context.printJson(resource);
    const { formatYaml } = await import("@purlin/support/yaml");
    const fields = Object.entries(resource).filter(
      ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
    );
    context.print(printableText(formatYaml(Object.fromEntries(fields))).trimEnd());
  },
});
