import { installProject } from "@purlin/packaging/scaffold";
import { UserError } from "../error-codes.js";
import { type Context, defineCommand, flag, printableText } from "../kit/index.js";

async function check(context: Context): Promise<void> {
  const { listPackages } = await import("@purlin/packaging/added");
  const packages = await listPackages({ dir: context.cwd, env: context.env, log() {} }, true);
  const problems = packages.flatMap((listed) => {
    const subject = `The SDK in ${listed.folder}`;
    if (listed.status === "stale") return `${subject} is stale: ${listed.reason}.`;
    if (listed.status === "unknown") return `${subject} cannot be checked: ${listed.reason}`;
    return listed.status === "missing" ? `${subject} is missing.` : [];
  });
  if (problems.length > 0)
    throw new UserError(problems.join("\n"), { code: "cli/stale-sdk", fix: "Run `purlin install`." });
  context.print("No SDK is stale.");
}

export const command = defineCommand({
  description:
    "Generates the SDKs of the added packages, runs the project's package manager, " +
    "and downloads the plugins that the program needs. Run it on a new clone.",
  examples: ["purlin install", "purlin install --no-dependencies", "purlin install --check"],
  flags: {
    check: flag.boolean("Change nothing, and fail if an SDK is missing, or its source or flags have changed"),
    noDependencies: flag.boolean("Skip the SDKs and the package manager"),
    noPlugins: flag.boolean("Skip the plugins"),
    reinstall: flag.boolean("Download plugins that are installed already"),
    useLanguageVersionTools: flag.refused("Select the language's version before you run Purlin."),
    parallel: flag.refused("Plugins are downloaded one at a time.", { value: "N" }),
  },
  async run({ flags }, context) {
    if (flags.check && (flags.noDependencies || flags.reinstall)) {
      const fix = "Pass --check alone.";
      throw new UserError("--check only looks at the SDKs, and installs nothing.", {
        code: "cli/conflicting-flags",
        fix,
      });
    }
    if (flags.check) return check(context);
    await installProject(context, {
      dependencies: !flags.noDependencies,
      plugins: !flags.noPlugins,
      reinstall: flags.reinstall,
      onOutput: (text) => context.stdout.write(printableText(text)),
    });
    context.print("Finished installing.");
  },
});
