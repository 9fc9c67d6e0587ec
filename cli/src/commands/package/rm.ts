import { removePackage } from "@purlin/packaging/added";
import { defineCommand, printableText } from "../../kit/index.js";

export const command = defineCommand({
  description: "Deletes an added package's SDK, link, dependency and record. NAME is its name or its package name.",
  args: "NAME",
  examples: ["purlin package rm random"],
  async run({ args }, context) {
    const place = { dir: context.cwd, env: context.env, log: (message: string) => context.notice(message) };
    const { name, localProvider, leftOver } = await removePackage(place, args[0]!);
    context.print(`Removed ${name}.`);
    if (leftOver) context.notice(printableText(`${leftOver} stays, since it holds files that Purlin did not write.`));
    if (localProvider) {
      context.notice(printableText(`If a stack still has its resources, add ${localProvider} again to delete them.`));
    }
  },
});
