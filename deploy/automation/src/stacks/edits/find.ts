import { urnName, type Urn } from "@purlin/protocol/urn";
import type { Snapshot } from "@purlin/state/snapshot";
import { closest } from "@purlin/support";
import { UserError } from "../../error-codes.js";

function findUrn(known: ReadonlySet<Urn>, text: string): Urn {
  if (known.has(text as Urn)) return text as Urn;
  const [named, other] = [...known].filter((urn) => urnName(urn) === text);
  if (named && !other) return named;
  if (named) {
    const list = urnList([...known].filter((urn) => urnName(urn) === text));
    throw new UserError(`Several resources have the name "${text}":${list}`, {
      code: "state/ambiguous",
      fix: "Give the URN of the one that you mean.",
    });
  }
  const name = text.split("::").at(-1);
  const guess = text.includes("::")
    ? (closest(text, known) ?? [...known].find((urn) => urnName(urn) === name))
    : closest(text, [...known].map(urnName));
  throw new UserError(`The state has no resource ${text}.`, {
    code: "state/no-such-resource",
    fix: guess ? `Did you mean '${guess}'?` : "Run `purlin state ls` to list the resources.",
  });
}

/** The resources that the user named, each by its URN or by a name that no other has. */
export function findUrns({ resources }: Pick<Snapshot, "resources">, texts: readonly string[]): Set<Urn> {
  const known = new Set(resources.map(({ urn }) => urn));
  return new Set(texts.map((text) => findUrn(known, text)));
}

export function urnList(urns: Iterable<Urn>): string {
  return [...urns].map((urn) => `\n  ${urn}`).join("");
}
