import { editState } from "@purlin/automation";
import { UserError } from "../../error-codes.js";
import { printableLine, type Context } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

export const EXAMPLE_URN = "'urn:pulumi:dev::shop::system:index:File::note'";

export function urnsOrAll(args: readonly string[], all: boolean): readonly string[] | "all" {
  if (all === (args.length === 0)) return all ? "all" : args;
  throw new UserError("Name the resources, or pass --all, but not both.", {
    code: "cli/bad-arguments",
    fix: "Run `purlin state ls` to list them.",
  });
}

interface StateEdit {
  /** The subcommand's name. */
  readonly verb: string;
  readonly decrypt?: boolean;
  readonly apply: Parameters<typeof editState>[1];
}

/** Shows what an edit affects, asks, and saves. */
export async function runEdit(
  context: Context,
  flags: { readonly stack?: string; readonly yes: boolean },
  { verb, decrypt, apply }: StateEdit,
): Promise<void> {
  const { backup } = await editState(await stackFor(context, flags), apply, {
    operation: `state ${verb}`,
    decrypt,
    async confirm(affected) {
      context.print(`To ${verb} in the state:`);
      for (const urn of affected) context.print(`  ${printableLine(urn)}`);
      // As in Pulumi, scripts need no --yes here. The backup is what makes that safe.
      await context.confirm("Go ahead?", { yes: flags.yes || !context.interactive });
    },
  });
  context.print(backup ? `Done. The state before is kept at ${backup}.` : "There is nothing to change.");
}
