import { initStack, type Workspace } from "@purlin/automation";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, stackFlag, type Context } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";
import { stackNameOf } from "./name.js";

async function askForStack(context: Context, workspace: Workspace): Promise<string> {
  const names = await workspace.stackNames();
  if (names.length === 0) {
    throw new UserError("The project has no stacks.", {
      code: "stack/not-selected",
      fix: "Run `purlin stack init dev`.",
    });
  }
  return context.select("Which stack?", names, { otherwise: `Pass one of: ${names.join(", ")}.` });
}

export const command = defineCommand({
  args: "[NAME]",
  flags: {
    stack: { ...stackFlag, hidden: true },
    create: flag.boolean("Create the stack if it does not exist", { short: "c" }),
    secretsProvider: flag.string("With --create, what holds the stack's key", { value: "URL" }),
  },
  examples: ["purlin stack select prod", "purlin stack select dev --create"],
  async run({ args, flags }, context) {
    const workspace = workspaceFor(context);
    const name = stackNameOf(args, flags.stack) ?? (await askForStack(context, workspace));
    const wanted = await workspace.session(await workspace.parseStackName(name));
    if (flags.create && !(await wanted.stored.exists())) {
      await initStack(workspace, name, { secretsProvider: flags.secretsProvider });
      context.print(`Created stack '${wanted.ref.name}'`);
    } else {
      await workspace.select((await workspace.openStack(name)).ref);
    }
  },
});
