import { checkSchema, compareSchemas, formatDiagnostic } from "@purlin/packaging";
import { defineCommand, jsonFlag } from "../kit/index.js";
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
    "Lists what changed for users of the SDK, and the release that it needs. OLD and NEW are any two sources.",
  args: "OLD NEW",
  flags: { json: jsonFlag },
  examples: ["purlin schema diff v1/schema.json schema.json", "purlin schema diff random@4.17.0 random@4.18.0 --json"],
  async run({ args, flags }, context) {
    const { bump, changes } = await compareSchemas(args[0]!, args[1]!, { dir: context.cwd, env: context.env });
    if (flags.json) return context.printJson({ bump, changes });
    for (const change of changes) context.print(`${change.bump}  ${change.message}`);
    const summary = `\n${counted(changes.length, "change")}, for a ${bump} release.`;
    context.print(changes.length > 0 ? summary : "Nothing changed for users of the SDK.");
  },
});

export const command = defineCommand({
  examples: ["purlin schema check schema.json"],
  subcommands: [
    { name: "check", summary: "Find the mistakes in a schema", command: check },
    { name: "diff", summary: "List the changes between two schemas", command: diff },
  ],
});
