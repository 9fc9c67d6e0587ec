import { stackOutputs, type StackOutput } from "@purlin/automation";
import { didYouMean } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, jsonFlag, stackFlag, type Context } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

type Outputs = ReadonlyMap<string, StackOutput>;

function textOf({ value }: StackOutput): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function printOutputs(context: Context, outputs: Outputs): void {
  context.print(`Current stack outputs (${outputs.size}):`);
  const rows = [...outputs].map(([name, output]) => [name, textOf(output)]);
  if (rows.length > 0) context.printTable(["OUTPUT", "VALUE"], rows);
}

/** The lines are meant for `eval`, so a name that is no variable must not get through. */
function printAssignments(context: Context, outputs: Outputs): void {
  for (const [name, output] of outputs) {
    if (/^[A-Za-z_]\w*$/.test(name)) context.print(`${name}='${textOf(output).replaceAll("'", "'\\''")}'`);
    else context.warn(`The output "${name}" is left out, since that is no name for a shell variable.`);
  }
}

function pick(outputs: Outputs, name: string): StackOutput {
  const output = outputs.get(name);
  if (output) return output;
  throw new UserError(`The stack has no output "${name}".`, {
    code: "stack/no-such-output",
    fix: didYouMean(name, outputs.keys()) ?? "Run `purlin stack output` to see them all.",
  });
}

export const command = defineCommand({
  args: "[NAME]",
  flags: {
    stack: stackFlag,
    json: jsonFlag,
    shell: flag.boolean("Print assignments for a POSIX shell"),
    showSecrets: flag.boolean("Show secrets in the clear"),
  },
  examples: ["purlin stack output url", "purlin stack output --json --show-secrets"],
  async run({ args: [name], flags }, context) {
    if (flags.json && flags.shell) {
      throw new UserError("--json and --shell cannot be used together.", { code: "cli/conflicting-flags" });
    }
    const outputs = await stackOutputs(await stackFor(context, flags), flags.showSecrets);
    if (name !== undefined) {
      const output = pick(outputs, name);
      if (flags.json) context.printJson(output.value);
      else if (flags.shell) printAssignments(context, new Map([[name, output]]));
      else context.print(textOf(output));
    } else if (flags.json) {
      context.printJson(Object.fromEntries([...outputs].map(([key, { value }]) => [key, value])));
    } else if (flags.shell) {
      printAssignments(context, outputs);
    } else {
      printOutputs(context, outputs);
    }
  },
});
