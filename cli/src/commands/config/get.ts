import { getConfig } from "@purlin/automation";
import { defineCommand, jsonFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { configFlags, openFlag, pathFlag } from "./flags.js";

export const command = defineCommand({
  description: "A secret is printed in the clear.",
  args: "KEY",
  flags: { ...configFlags, path: pathFlag, json: jsonFlag, open: openFlag },
  examples: ["purlin config get aws:region", "purlin config get --path 'ports[0]'"],
  async run({ args, flags }, context) {
    const entry = await getConfig(await stackFor(context, flags), args[0]!, { path: flags.path });
    if (flags.json) context.printJson(entry);
    else context.print(entry.value);
  },
});
