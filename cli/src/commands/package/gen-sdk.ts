import { relative } from "node:path";
import { genSdk, type GeneratedSdk } from "@purlin/packaging";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag } from "../../kit/index.js";
import { counted, generateFlags, onlyFlag, schemaRequest, SOURCE_HELP } from "./request.js";

const MOST_FILES_LISTED = 10;

function staleError(folder: string, { outdated, obsolete }: GeneratedSdk): UserError {
  const files = [
    ...outdated.map((path) => `${path} is missing or differs`),
    ...obsolete.map((path) => `${path} is left over`),
  ];
  const lines = files.slice(0, MOST_FILES_LISTED).map((line) => `\n  ${line}`);
  return new UserError(`${folder} is stale in ${counted(files.length, "file")}:${lines.join("")}`, {
    code: "package/stale",
    fix: "Run the same command without --check.",
  });
}

export const command = defineCommand({
  description: `Writes a package to DIR/nodejs that loads as it is, with no build step. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    out: flag.string("Where to write (default: sdk)", { short: "o", value: "DIR" }),
    ...generateFlags,
    only: onlyFlag,
    check: flag.boolean("Write nothing, and fail if the folder is stale"),
    language: flag.choice(["nodejs", "typescript"], "Only Node.js SDKs are generated", { hidden: true }),
    local: flag.refused("Use `purlin package add`. Every generated package loads with no build step."),
    overlays: flag.refused("Pass --overlay DIR/nodejs.", { value: "DIR" }),
  },
  examples: [
    "purlin package gen-sdk schema.json --out sdk --version 1.2.0",
    "purlin package gen-sdk aws@7.0.0 --only s3,iam --runtime @pulumi/pulumi",
  ],
  async run({ args, flags }, context) {
    const options = { ...flags, references: flags.reference, out: flags.out ?? "sdk" };
    const sdk = await genSdk({ ...schemaRequest(args, context), ...options });
    const folder = relative(context.cwd, sdk.folder) || ".";
    if (flags.check) {
      if (sdk.outdated.length + sdk.obsolete.length > 0) throw staleError(folder, sdk);
      return context.print(`${folder} is up to date.`);
    }
    if (!sdk.version) context.warn("The schema has no version, so the SDK asks for no plugin version. Pass --version.");
    const name = sdk.version ? `${sdk.npmName}@${sdk.version}` : sdk.npmName;
    context.print(`Generated ${name} in ${folder} (${counted(sdk.fileCount, "file")}).`);
  },
});
