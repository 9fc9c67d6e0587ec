import { changelogOf, checkSchema, formatDiagnostic } from "@purlin/packaging";
import { UserError } from "../error-codes.js";
import { defineCommand, flag, jsonFlag, printableText } from "../kit/index.js";
import { counted, referenceFlag, schemaRequest, SOURCE_HELP } from "./package/request.js";

const check = defineCommand({
  description: `Reports every mistake, with its place and a fix. ${SOURCE_HELP}`,
  args: "SOURCE [PARAMETER...]",
  flags: { json: jsonFlag, reference: referenceFlag },
  examples: ["purlin schema check schema.json"],
  async run({ args, flags }, context) {
    const diagnostics = await checkSchema({ ...schemaRequest(args, context), references: flags.reference });
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    if (flags.json) {
      context.printJson({ valid: errors === 0, diagnostics });
    } else {
      for (const diagnostic of diagnostics) context.print(formatDiagnostic(diagnostic));
      const counts = `${counted(errors, "error")} and ${counted(diagnostics.length - errors, "warning")}`;
      context.print(diagnostics.length > 0 ? `\nThe schema has ${counts}.` : "The schema is valid.");
    }
    return errors > 0 ? 1 : 0;
  },
});

const diff = defineCommand({
  description:
    "Lists what changed for users of the SDK, and the release that it needs. OLD and NEW are each a source, " +
    "a release on a registry as npm:NAME@VERSION, or the name of an installed package.",
  args: "OLD NEW",
  flags: {
    json: jsonFlag,
    markdown: flag.boolean("Print a section for a changelog"),
    language: flag.string("Count what breaks only this language: python, go or all", { value: "NAME" }),
    failOn: flag.choice(["major", "minor"], "Exit with 1 if the changes need such a release, or a larger one"),
  },
  examples: [
    "purlin schema diff v1/schema.json schema.json",
    "purlin schema diff random@4.17.0 random@4.18.0 --json",
    "purlin schema diff npm:@acme/tickets@latest . --markdown --fail-on major",
  ],
  async run({ args, flags }, context) {
    if (flags.json && flags.markdown) {
      throw new UserError("--json and --markdown cannot be used together.", { code: "cli/conflicting-flags" });
    }
    const { compareSchemas } = await import("@purlin/packaging/compare");
    const place = schemaRequest(args, context);
    const { bump, changes, otherLanguages, version } = await compareSchemas(args[0]!, args[1]!, place, flags.language);
    if (flags.json) {
      context.printJson({ bump, changes, ...(otherLanguages.length > 0 && { otherLanguages }) });
    } else if (flags.markdown) {
      context.print(printableText(changelogOf({ bump, changes }, version)));
    } else {
      for (const change of changes) context.print(printableText(`${change.bump}  ${change.message}`));
      const summary = `\n${counted(changes.length, "change")}, for a ${bump} release.`;
      context.print(changes.length > 0 ? summary : "Nothing changed for users of the SDK.");
      if (otherLanguages.length > 0) context.print("\nThese break other languages. To count them, pass --language:");
      for (const { message } of otherLanguages) context.print(printableText(`  ${message}`));
    }
    const fails = flags.failOn !== undefined && (bump === "major" || bump === flags.failOn);
    if (fails) context.notice(`The changes need a ${bump} release, and --fail-on is ${flags.failOn}.`);
    return fails ? 1 : 0;
  },
});

export const command = defineCommand({
  examples: ["purlin schema check schema.json"],
  subcommands: [
    { name: "check", summary: "Find the mistakes in a schema", command: check },
    { name: "diff", summary: "List the changes between two schemas", command: diff },
  ],
});
