import { listPlugins, removePlugins } from "@purlin/packaging/plugins";
import { didYouMean } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, yesFlag } from "../../kit/index.js";

export const command = defineCommand({
  description: "A project that needs a removed plugin downloads it again. VERSION may be a range.",
  args: "[KIND] [NAME] [VERSION]",
  flags: { all: flag.boolean("Remove every plugin", { short: "a" }), yes: yesFlag },
  examples: ['purlin plugin rm resource aws "<7.0.0"', "purlin plugin rm --all --yes"],
  async run({ args: [kind, name, versionRange], flags }, context) {
    if (!kind && !flags.all) {
      throw new UserError("Say which plugins to remove.", {
        code: "cli/usage",
        fix: "Give a kind and a name, or pass --all.",
      });
    }
    const where = { projectDir: context.cwd, env: context.env };
    const plugins = await listPlugins(where, { kind, name, versionRange });
    if (plugins.length === 0) {
      const names = (await listPlugins(where, { kind })).map((plugin) => plugin.name);
      const guess = name && !names.includes(name) ? didYouMean(name, names) : undefined;
      return context.notice(`No installed plugin matches. ${guess ?? "Run `purlin plugin ls` to see them."}`);
    }
    const labels = plugins.map((plugin) => `${plugin.kind} plugin ${plugin.name} v${plugin.version}`);
    await context.confirm(`Remove the ${labels.join(", the ")}?`, { yes: flags.yes });
    await removePlugins(plugins);
    for (const label of labels) context.print(`Removed the ${label}.`);
  },
});
