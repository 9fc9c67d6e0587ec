import { urnName, type Urn } from "@purlin/protocol/urn";
import type { Snapshot } from "@purlin/state/snapshot";
import { closest } from "@purlin/support";
import { UserError } from "../../error-codes.js";

/** The URNs that the user named, each checked to be in the state. */
export function findUrns({ resources }: Snapshot, texts: readonly string[]): Set<Urn> {
  const known = new Set(resources.map(({ urn }) => urn));
  const missing = texts.find((text) => !known.has(text as Urn));
  if (missing === undefined) return new Set(texts as readonly Urn[]);
  const name = missing.split("::").at(-1);
  const guess = closest(missing, known) ?? [...known].find((urn) => urnName(urn) === name);
  throw new UserError(`The state has no resource ${missing}.`, {
    code: "state/no-such-resource",
    fix: guess ? `Did you mean '${guess}'?` : "Run `purlin stack --show-urns` to see the URNs.",
  });
}

export function urnList(urns: Iterable<Urn>): string {
  return [...urns].map((urn) => `\n  ${urn}`).join("");
}
