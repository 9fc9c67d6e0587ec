import { installProject } from "@purlin/packaging/scaffold";
import { defineCommand, flag, printableText } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";

export const command = defineCommand({
  description:
    "Generates the SDKs under `packages` in Pulumi.yaml, runs the project's package manager, " +
    "and downloads the plugins that the program needs. Run it on a new clone.",
  examples: ["purlin install", "purlin install --no-dependencies"],
  flags: {
    noDependencies: flag.boolean("Skip the SDKs and the package manager"),
    noPlugins: flag.boolean("Skip the plugins"),
    reinstall: flag.boolean("Download plugins that are installed already"),
    useLanguageVersionTools: flag.refused("Select the language's version before you run Purlin."),
    parallel: flag.refused("Plugins are downloaded one at a time.", { value: "N" }),
  },
  async run({ flags }, context) {
    await installProject(workspaceFor(context), {
      dependencies: !flags.noDependencies,
      plugins: !flags.noPlugins,
      reinstall: flags.reinstall,
      onOutput: (text) => context.stdout.write(printableText(text)),
    });
    context.print("Finished installing.");
  },
});
