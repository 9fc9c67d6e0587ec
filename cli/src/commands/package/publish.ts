import { publishPackage } from "@purlin/packaging";
import { defineCommand, flag } from "../../kit/index.js";
import { counted, generateFlags, schemaRequest, SOURCE_HELP } from "./request.js";

export const command = defineCommand({
  description:
    "Generates, type-checks, packs and publishes with your npm credentials. It refuses a version that is too small " +
    `for what changed since the last release. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    registry: flag.string("The npm registry, in place of the configured one", { value: "URL" }),
    tag: flag.string("The npm tag (default: latest, or next for a prerelease)", { value: "TAG" }),
    access: flag.choice(["public", "restricted"], "Who may install a scoped package"),
    dryRun: flag.boolean("Do everything but the upload"),
    ...generateFlags,
  },
  examples: ["purlin package publish schema.json --dry-run", "purlin package publish schema.json --version 2.0.0-rc.1"],
  async run({ args, flags }, context) {
    const request = { ...schemaRequest(args, context), ...flags, references: flags.reference };
    const { npmName, version, tag, since } = await publishPackage(request);
    if (since)
      context.print(
        `${counted(since.changes.length, "change")} since ${since.version}, fit for a ${since.bump} release.`,
      );
    context.print(`${flags.dryRun ? "Would publish" : "Published"} ${npmName}@${version}${tag ? ` as "${tag}"` : ""}.`);
  },
});
