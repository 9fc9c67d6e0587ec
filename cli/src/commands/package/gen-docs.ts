import { relative } from "node:path";
import { genDocs } from "@purlin/packaging";
import { defineCommand, flag } from "../../kit/index.js";
import { counted, generateFlags, onlyFlag, schemaRequest, SOURCE_HELP } from "./request.js";
import { checkFlag, reportCheck } from "./stale.js";

const { version, reference, docs } = generateFlags;

export const command = defineCommand({
  description: `Writes Markdown to DIR: an index, and a page for each resource and function. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: {
    out: flag.string("Where to write (default: docs)", { short: "o", value: "DIR" }),
    version,
    reference,
    docs,
    only: onlyFlag,
    check: checkFlag,
  },
  examples: [
    "purlin package gen-docs schema.json --out docs/reference",
    "purlin package gen-docs terraform-provider hashicorp/aws 6.0.0 --docs ../terraform-provider-aws",
  ],
  async run({ args, flags }, context) {
    const options = { ...flags, references: flags.reference, out: flags.out ?? "docs" };
    const written = await genDocs({ ...schemaRequest(args, context), ...options });
    const folder = relative(context.cwd, written.folder) || ".";
    if (flags.check) return reportCheck(context, folder, written);
    context.print(`Generated the docs of ${written.name} in ${folder} (${counted(written.pageCount, "page")}).`);
  },
});
