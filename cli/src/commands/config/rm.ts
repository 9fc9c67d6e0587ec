import { removeConfig } from "@purlin/automation";
import { defineCommand, type Command } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { configFlags, pathFlag } from "./flags.js";

function removal(args: string, examples: Command["examples"]): Command {
  return defineCommand({
    args,
    flags: { ...configFlags, path: pathFlag },
    examples,
    async run({ args: keys, flags }, context) {
      await removeConfig(await stackFor(context, flags), keys, { path: flags.path });
    },
  });
}

export const removeOne = removal("KEY", ["purlin config rm size", "purlin config rm --path 'ports[0]'"]);
export const removeMany = removal("KEY...", ["purlin config rm-all size aws:region"]);
