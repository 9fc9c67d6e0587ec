import { UserError } from "../error-codes.js";
import type { Request } from "./options.js";
import type { Stage } from "./shown-run.js";

type Settlement = Pick<Request, "clearPendingCreates" | "importPendingCreates">;

const ASK = { otherwise: "Pass --import-pending-creates, --clear-pending-creates or --skip-pending-creates." };

/** The flag is repeated: a URN, then its ID, and so on. */
export function pairPendingCreates(values: readonly string[]): { urn: string; id: string }[] {
  const urns = values.filter((_value, index) => index % 2 === 0);
  if (values.length % 2 !== 0 || !urns.every((urn) => urn.startsWith("urn:"))) {
    throw new UserError("--import-pending-creates takes a URN and then an ID.", {
      code: "cli/bad-flag-value",
      fix: "Write it as --import-pending-creates URN --import-pending-creates ID.",
    });
  }
  return urns.map((urn, index) => ({ urn, id: values[2 * index + 1]! }));
}

/** Asks what became of each create that an earlier update left unfinished. */
export async function askAboutPendingCreates({ session, context }: Stage): Promise<Settlement> {
  const pending = (await session.read()).sealed().pendingOperations.filter(({ type }) => type === "creating");
  const importPendingCreates: { urn: string; id: string }[] = [];
  for (const { resource } of pending) {
    context.notice(`An update was interrupted while it created ${resource.urn}`);
    const id = (await context.prompt("If the object exists, its ID; otherwise nothing", ASK)).trim();
    if (id !== "") importPendingCreates.push({ urn: resource.urn, id });
  }
  if (importPendingCreates.length === pending.length) return { importPendingCreates };
  const question = "What about those with no ID? Forgetting them lets the next update create them.";
  const choice = await context.select(question, ["keep", "forget"], { ...ASK, default: "keep" });
  return { importPendingCreates, clearPendingCreates: choice === "forget" };
}
