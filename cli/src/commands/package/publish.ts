import { publishPackage } from "@purlin/packaging/release";
import { defineCommand, flag } from "../../kit/index.js";
import { printContents, printSummary, releaseFlags } from "./release.js";
import { schemaRequest, SOURCE_HELP } from "./request.js";

export const command = defineCommand({
  description:
    "Makes the package, tries it in an empty project, and publishes it with your npm credentials. It refuses a " +
    `version that is too small for what changed since the last release. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    tag: flag.string("The npm tag (default: npm's, or next for a prerelease)", { value: "TAG" }),
    access: flag.choice(["public", "restricted"], "Who may install a scoped package"),
    dryRun: flag.boolean("Upload nothing, and list the files, the size and the changes"),
    ...releaseFlags,
  },
  examples: ["purlin package publish . --dry-run", "purlin package publish schema.json --version 2.0.0-rc.1"],
  async run({ args, flags }, context) {
    const release = await publishPackage({ ...schemaRequest(args, context), ...flags, references: flags.reference });
    const { main, platforms, version, tag, registry, isUploaded } = release;
    (isUploaded ? printSummary : printContents)(release, context);
    // The address may hold a password.
    const { origin, pathname } = new URL(registry);
    const place = `${tag === "latest" ? "" : ` as "${tag}"`}${isUploaded ? "" : ` to ${origin}${pathname}`}`;
    for (const { name } of [...platforms, main]) {
      context.print(`${isUploaded ? "Published" : "Would publish"} ${name}@${version}${place}.`);
    }
  },
});
