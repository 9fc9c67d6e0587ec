// Has the providers read every object, in a run that saves nothing. So an import fails before it has changed anything.
import type { ImportSpec } from "@purlin/engine";
import { takeOverProperties } from "@purlin/packaging/terraform";
import { ROOT_STACK_TYPE, type Urn } from "@purlin/protocol/urn";
import { fromJson, getAtPath, isSecret, revealSecrets, someValue } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../../error-codes.js";
import { runOperation, type OperationOptions } from "../../operations/index.js";
import type { StackSession } from "../../workspace/index.js";
import type { ImportEntry } from "../request.js";
import { needsSettings, type AliasSettings } from "./alias-settings.js";
import { withNeeds, type ObjectEntry } from "./layout.js";
import type { StateObject, TerraformState } from "./state-file.js";

/** A shorter secret turns up in other objects by chance. */
const SHORTEST_SHARED_SECRET = 6;
const MOST_ERRORS_SHOWN = 10;

export interface Subject {
  readonly state: TerraformState;
  readonly entries: readonly ObjectEntry[];
  readonly aliases: ReadonlyMap<Urn, AliasSettings>;
}

export interface Survey {
  /** An object that is gone is absent. */
  readonly found: ReadonlyMap<Urn, ResourceState>;
  /** The state's, with every copy of a secret marked. */
  readonly outputs: PropertyMap;
  readonly warnings: readonly string[];
}

export type RunSettings = Pick<OperationOptions, "signal" | "killSignal" | "parallel">;

export function specOf({ urn, spec }: ImportEntry, aliases: Subject["aliases"]): ImportSpec {
  return { ...spec, settingsFrom: aliases.get(urn)?.namespace };
}

export function outputsSpec(outputs: PropertyMap): ImportSpec {
  return { type: ROOT_STACK_TYPE, name: "", found: { inputs: {}, outputs } };
}

function sensitiveTexts({ saved }: StateObject): string[] {
  const attributes = fromJson(saved.attributes as JsonValue);
  const texts: string[] = [];
  for (const path of saved.sensitivePaths) {
    someValue(getAtPath(attributes, path) ?? null, (item) => {
      if (typeof item === "string" && item !== "") texts.push(item);
      return false;
    });
  }
  return texts;
}

/** Terraform marks a secret only as far as it has followed it, so copies are sought in every object. */
function sharedSecrets({ objects, outputs }: TerraformState): string[] {
  const ofOutputs = Object.values(outputs).filter(isSecret).map(revealSecrets);
  const texts = [...objects.flatMap(sensitiveTexts), ...ofOutputs].filter((text) => typeof text === "string");
  return [...new Set(texts)].filter((text) => text.length >= SHORTEST_SHARED_SECRET);
}

function readingSpecs({ state, entries, aliases }: Subject): ImportSpec[] {
  const secrets = sharedSecrets(state);
  const dependentTypes = new Map(entries.map((entry) => [entry, new Set<string>()]));
  for (const { upstream, object } of entries) for (const other of upstream) dependentTypes.get(other)!.add(object.type);
  return withNeeds(entries).map((entry) => {
    if (!("object" in entry)) return specOf(entry, aliases);
    const { object, upstream } = entry;
    const json = JSON.stringify(object.saved.attributes);
    const copies = secrets.filter((secret) => json.includes(JSON.stringify(secret).slice(1, -1)));
    const ids = upstream.flatMap(({ object: { saved } }) => [saved.attributes.id, saved.attributes.arn]);
    const described = {
      ...object.saved,
      folder: state.folder,
      dependencyIds: ids.filter((id) => typeof id === "string"),
      dependentTypes: [...dependentTypes.get(entry)!],
    };
    const saved = takeOverProperties(described, [...sensitiveTexts(object), ...copies]);
    return { ...entry.spec, saved, dependencies: upstream.map(({ urn }) => urn) };
  });
}

const accountOf = (arn: unknown): string => (typeof arn === "string" && arn.split(":")[4]) || "";

function requireSameObjects({ entries, aliases }: Subject, found: Survey["found"]): void {
  for (const { urn, spec, object, needs } of entries) {
    const state = found.get(urn);
    const alias = spec.provider && needs[0];
    const [before, now] = [object.saved.attributes.arn, revealSecrets(state?.outputs.arn ?? null)].map(accountOf);
    const isElsewhere = Boolean(before && now) && before !== now;
    if (alias && aliases.get(alias.urn)!.isBorrowed && (!state || isElsewhere)) {
      throw needsSettings(alias, `With those of the default provider, ${object.address} is not found.`);
    }
    if (!isElsewhere) continue;
    throw new UserError(`${object.address} is in the account ${before}, and the provider is set to ${now}.`, {
      code: "import/invalid",
      fix: "Nothing was changed. Give the provider the credentials that Terraform has.",
    });
  }
}

function failure(messages: readonly string[]): UserError {
  const unique = [...new Set(messages)];
  const more = unique.length > MOST_ERRORS_SHOWN ? [`And ${unique.length - MOST_ERRORS_SHOWN} more.`] : [];
  const lines = ["The objects of the state could not be read.", ...unique.slice(0, MOST_ERRORS_SHOWN), ...more];
  return new UserError(lines.join("\n"), {
    code: "import/invalid",
    fix: "Nothing was changed. A state holds no provider's settings: give them with `purlin config set PROVIDER:NAME VALUE`.",
  });
}

export async function survey(session: StackSession, subject: Subject, settings: RunSettings): Promise<Survey> {
  const addresses = new Map(subject.entries.map(({ urn, object }) => [urn, object.address]));
  const describe = ({ urn, message }: { readonly urn?: Urn; readonly message: string }): string => {
    const address = urn && addresses.get(urn);
    return address ? `${address}: ${message}` : message;
  };
  const warnings = new Set<string>();
  const result = await runOperation(session, {
    ...settings,
    kind: "import",
    dryRun: true,
    imports: [...readingSpecs(subject), outputsSpec(subject.state.outputs)],
    onEvent(event) {
      if (event.type === "diagnostic" && event.severity === "warning") warnings.add(describe(event));
    },
  });
  settings.signal?.throwIfAborted();
  if (result.outcome !== "succeeded") throw failure(result.errors.map(describe));
  const found = new Map(result.imported.map((state) => [state.urn, state]));
  requireSameObjects(subject, found);
  const outputs = Object.entries(result.outputs).filter(([name]) => Object.hasOwn(subject.state.outputs, name));
  return { found, outputs: Object.fromEntries(outputs), warnings: [...warnings] };
}
