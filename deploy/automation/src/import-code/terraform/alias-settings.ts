// A state holds no provider's settings. An alias takes its own from the stack's config.
import { packageOfType, type Urn } from "@purlin/protocol/urn";
import { UserError } from "../../error-codes.js";
import type { ImportEntry } from "../request.js";
import type { ObjectEntry } from "./layout.js";
import type { ProviderPackages } from "./packages.js";

export interface AliasSettings {
  readonly namespace: string;
  /** It has none of its own, and has the default provider's. Every object must then be found, to prove them right. */
  readonly isBorrowed: boolean;
}

export function needsSettings({ spec }: ImportEntry, why: string): UserError {
  return new UserError(`The provider ${spec.name} needs its settings, which a state does not hold. ${why}`, {
    code: "import/invalid",
    fix: `Nothing was changed. Give each one that its \`provider\` block has: purlin config set ${spec.settingsFrom}:NAME VALUE`,
  });
}

/** Another account or server may have an object of the same name, but not one of the same ARN or link. */
function recordsItsPlace({ object }: ObjectEntry): boolean {
  const { arn, self_link: link, id } = object.saved.attributes;
  return Boolean(arn || link) || String(id).startsWith("/subscriptions/");
}

export function aliasSettings(
  entries: readonly ObjectEntry[],
  packages: ProviderPackages,
  configKeys: readonly string[],
): Map<Urn, AliasSettings> {
  const aliases = new Set(entries.flatMap(({ needs }) => needs.filter(({ spec }) => spec.settingsFrom !== undefined)));
  const settingsOf = (alias: ImportEntry): AliasSettings => {
    const own = alias.spec.settingsFrom!;
    if (configKeys.some((key) => key.startsWith(`${own}:`))) return { namespace: own, isBorrowed: false };
    const name = packageOfType(alias.spec.type);
    const canPointElsewhere = packages.get(name)!.model.config.some(({ type }) => type.kind === "string");
    if (!canPointElsewhere) return { namespace: name, isBorrowed: false };
    const served = entries.filter(({ spec }) => spec.provider === alias.urn);
    if (served.some(recordsItsPlace)) return { namespace: name, isBorrowed: true };
    throw needsSettings(alias, `It manages ${served[0]!.object.address}.`);
  };
  return new Map(Array.from(aliases, (alias) => [alias.urn, settingsOf(alias)]));
}
