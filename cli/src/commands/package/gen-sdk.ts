import { relative } from "node:path";
import { genSdk } from "@purlin/packaging";
import { defineCommand, flag } from "../../kit/index.js";
import { counted, generateFlags, onlyFlag, schemaRequest, SOURCE_HELP } from "./request.js";
import { checkFlag, reportCheck } from "./stale.js";

export const command = defineCommand({
  description: `Writes a package to DIR/LANGUAGE that is ready to use, with no build step. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    out: flag.string("Where to write (default: sdk)", { short: "o", value: "DIR" }),
    ...generateFlags,
    only: onlyFlag,
    check: checkFlag,
    language: flag.string("nodejs (the default), python, go or all", { value: "NAME" }),
    local: flag.refused("Use `purlin package add`. Every generated package loads with no build step."),
    overlays: flag.refused("Pass --overlay DIR/nodejs.", { value: "DIR" }),
  },
  examples: [
    "purlin package gen-sdk schema.json --out sdk --version 1.2.0",
    "purlin package gen-sdk aws@7.0.0 --only s3,iam --runtime @pulumi/pulumi",
  ],
  async run({ args, flags }, context) {
    const options = { ...flags, references: flags.reference, out: flags.out ?? "sdk" };
    const sdks = await genSdk({ ...schemaRequest(args, context), ...options });
    if (!flags.check && !sdks[0]!.version) {
      context.warn("The schema has no version, so the SDK asks for no plugin version. Pass --version.");
    }
    for (const sdk of sdks) {
      const folder = relative(context.cwd, sdk.folder) || ".";
      const name = sdk.version ? `${sdk.packageName}@${sdk.version}` : sdk.packageName;
      if (flags.check) reportCheck(context, folder, sdk);
      else context.print(`Generated ${name} in ${folder} (${counted(sdk.fileCount, "file")}).`);
    }
  },
});
