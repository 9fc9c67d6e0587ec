import type { ChooseMove } from "@purlin/automation/operations";
import type { Context } from "../kit/context.js";

const NEW_RESOURCE = "none of them: create it";

/** A URN from its type on. */
function addressOf(urn: string): string {
  return urn.split("::").slice(2).join("::");
}

/** `stack` is given where several run at once. */
export async function askAboutMove(
  { to, candidates }: Parameters<ChooseMove>[0],
  context: Context,
  stack?: string,
): ReturnType<ChooseMove> {
  const question = `${stack ? `${stack}: ` : ""}Which resource has become ${addressOf(to)}?`;
  const choices = [...candidates.map(addressOf), NEW_RESOURCE];
  const answer = await context.select(question, choices, { otherwise: "List the moves in Purlin.moves.yaml." });
  return candidates[choices.indexOf(answer)];
}
