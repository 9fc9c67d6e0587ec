import { plainOutputs, resourceRows } from "@purlin/automation";
import type { Context } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { printOutputs } from "./output.js";

interface ShowFlags {
  readonly stack?: string;
  readonly showIds: boolean;
  readonly showUrns: boolean;
  readonly showSecrets: boolean;
  readonly showName: boolean;
}

export async function showStack(context: Context, flags: ShowFlags): Promise<void> {
  const session = await stackFor(context, flags);
  const name = context.fullyQualifyStackNames ? session.ref.fullName : session.ref.name;
  if (flags.showName) return context.print(name);

  const state = await session.read();
  const { resources, pendingOperations } = state.withoutRunningOperations().sealed();
  context.print(`Current stack is ${name}:`);
  context.print(state.updatedAt ? `Last updated: ${state.updatedAt.toISOString()}` : "It has no updates yet.");
  context.print(`\nCurrent stack resources (${resources.length}):`);
  const shown = [true, true, flags.showIds, flags.showUrns];
  const masksIds = flags.showIds && !flags.showSecrets;
  const listed = masksIds ? await (await import("@purlin/automation")).withMaskedIds(session, state) : resources;
  const rows = resourceRows(listed).map((row) => [row.branch + row.type, row.name, row.id, row.urn]);
  const wanted = (cells: readonly string[]): string[] => cells.filter((_cell, column) => shown[column]);
  if (rows.length > 0) context.printTable(wanted(["TYPE", "NAME", "ID", "URN"]), rows.map(wanted));
  context.print();
  const outputs = await state.outputs(flags.showSecrets ? session.workspace.keyring : undefined);
  printOutputs(context, plainOutputs(outputs, flags.showSecrets));
  for (const { type, resource } of pendingOperations)
    context.warn(`There is no recorded end to ${type} ${resource.urn}.`);
}
