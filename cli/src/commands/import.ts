import { checkOutFile, prepareImport, programLanguageOf, readImportFile } from "@purlin/automation/import-code";
import type { ImportDocument } from "@purlin/automation/import-code";
import { UserError } from "../error-codes.js";
import { type Context, defineCommand, flag, type FlagValues } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { conflictingFlags, requestFrom } from "../operation/options.js";
import { checkApprovalPossible, perform } from "../operation/perform.js";
import type { ShownRun } from "../operation/shown-run.js";
import { deliverCode } from "./import/deliver-code.js";
import { importFromTerraform } from "./import/from-terraform.js";

const NO_CONVERTERS = "Purlin runs no converters. List the resources in a file for --file.";

const importFlags = {
  file: flag.string("A JSON file that lists the resources", { short: "f", value: "FILE" }),
  out: flag.string("Add the code to this file instead of printing it", { short: "o", value: "FILE" }),
  parent: flag.string("The parent's variable in the program, and its URN", { value: "NAME=URN" }),
  provider: flag.string("The provider's variable in the program, and its URN", { value: "NAME=URN" }),
  properties: flag.commaList("Import only these inputs", { value: "NAME,..." }),
  protect: flag.optionalBoolean("Protect the resources from deletion; --protect=false turns it off"),
  generateCode: flag.optionalBoolean("Print the code; --generate-code=false turns it off"),
  from: flag.choice(["terraform"], "Take over all that a Terraform or OpenTofu state file holds"),
  generateResources: flag.refused(NO_CONVERTERS, { value: "FILE" }),
  ...groups.approvalFlags,
  // Here -f is --file.
  skipPreview: { ...groups.approvalFlags.skipPreview, short: undefined },
  previewOnly: groups.singleFlags.previewOnly,
  ...groups.reportingFlags,
  ...groups.commonFlags,
};

type ImportFlags = FlagValues<typeof importFlags>;

/** A bare URN gets the flag's name as its variable. */
function namedUrn(text: string | undefined, fallbackName: string): [name: string, urn: string] | undefined {
  if (!text) return undefined;
  const split = text.startsWith("urn:") ? -1 : text.indexOf("=");
  return split > 0 ? [text.slice(0, split), text.slice(split + 1)] : [fallbackName, text];
}

function documentFrom(args: readonly string[], flags: ImportFlags, context: Context): ImportDocument {
  const [type, name, id] = args;
  if (flags.file) {
    const describesOne = args.length > 0 || flags.parent || flags.provider || flags.properties.length > 0;
    if (describesOne) throw conflictingFlags("--file", "a resource on the command line");
    return readImportFile(context.cwd, flags.file);
  }
  if (type === undefined || id === undefined) {
    throw new UserError("`purlin import` needs TYPE, NAME and ID, or --file.", {
      code: "cli/bad-arguments",
      fix: "For example: purlin import aws:s3/bucket:Bucket logs my-log-bucket",
    });
  }
  const [parent, provider] = [namedUrn(flags.parent, "parent"), namedUrn(flags.provider, "provider")];
  return {
    resources: [{ type, name, id, parent: parent?.[0], provider: provider?.[0], properties: flags.properties }],
    nameTable: Object.fromEntries([parent, provider].filter((entry) => entry !== undefined)),
  };
}

function stateFileFrom(args: readonly string[], flags: ImportFlags): string {
  const { file, parent, provider, properties } = flags;
  const others = { file, parent, provider, properties: properties[0] };
  const other = Object.entries(others).find(([, value]) => value);
  if (other) throw conflictingFlags("--from", `--${other[0]}`);
  if (args.length === 1) return args[0]!;
  throw new UserError("`purlin import --from terraform` needs the state's file, and nothing else.", {
    code: "cli/bad-arguments",
    fix: "For example: purlin import --from terraform terraform.tfstate",
  });
}

export const command = defineCommand({
  description:
    "Reads existing objects by their IDs, adds them to the state, and prints the code that declares them. " +
    "Add that code to the program, or the next update will try to delete them. " +
    "TYPE may be Terraform's name. With --from terraform, the only argument is the state's file.",
  args: "[TYPE|FILE] [NAME] [ID]",
  examples: [
    "purlin import system:index:File motd /etc/motd",
    "purlin import --file resources.json --out imported.ts",
    "purlin import --from terraform terraform.tfstate --out index.ts",
  ],
  flags: importFlags,
  async run({ args, flags }, context) {
    const source = flags.from ? stateFileFrom(args, flags) : documentFrom(args, flags, context);
    const request = requestFrom("import", flags, context);
    if (flags.out && flags.generateCode === false) throw conflictingFlags("--out", "--generate-code=false");
    checkApprovalPossible("import", flags, context);
    const session = await openStack(flags, context);
    if (flags.out) checkOutFile(context.cwd, flags.out, programLanguageOf(session.project).files);
    if (typeof source === "string") return importFromTerraform({ session, flags, context }, source, request);
    const prepared = await prepareImport(session, source, flags);
    // What a failed import did adopt is in the state, and needs its code as much as the rest would have.
    const afterRun = async ({ result, record: { run } }: ShownRun): Promise<void> => {
      const isWanted = flags.generateCode !== false && (flags.previewOnly || !run.dryRun);
      if (!isWanted || result.imported.length === 0) return;
      deliverCode(await prepared.code(result, run), programLanguageOf(session.project).files, flags, context);
    };
    await perform({ session, flags, context, afterRun }, { ...request, imports: prepared.specs });
  },
});
