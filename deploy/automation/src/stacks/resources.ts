// A stack's resources as `state ls` and `state get` show them.
import { urnName } from "@purlin/protocol/urn";
import type { JsonValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { StackSession } from "../workspace/index.js";
import { findUrns } from "./edits/find.js";
import { plainOutputs } from "./outputs.js";
import { withMaskedIds } from "./shown-ids.js";

export interface ListedResource {
  readonly name: string;
  readonly type: string;
  readonly urn: string;
  readonly id: string | undefined;
  readonly parent: string | undefined;
  /** Such as `protected`. */
  readonly marks: readonly string[];
}

export interface DescribedResource extends ListedResource {
  readonly provider: string | undefined;
  readonly dependencies: readonly string[];
  readonly created: string | undefined;
  readonly modified: string | undefined;
  readonly inputs: Readonly<Record<string, JsonValue>>;
  readonly outputs: Readonly<Record<string, JsonValue>>;
}

const MARKS = {
  protect: "protected",
  retainOnDelete: "retained on delete",
  taint: "tainted",
  external: "read",
  delete: "to be deleted",
  pendingReplacement: "deleted, to be made again",
} satisfies Partial<Record<keyof ResourceState, string>>;

function listed(resource: ResourceState): ListedResource {
  const { urn, type, id, parent } = resource;
  const marks = Object.entries(MARKS).filter(([field]) => resource[field as keyof typeof MARKS]);
  return { name: urnName(urn), type, urn, id, parent, marks: marks.map(([, mark]) => mark) };
}

async function resourcesOf(session: StackSession, showSecrets: boolean): Promise<readonly ResourceState[]> {
  const state = await session.read();
  return showSecrets ? (await state.snapshot(session.workspace.keyring)).resources : withMaskedIds(session, state);
}

/** Each comes after all that it depends on. */
export async function listResources(session: StackSession, showSecrets: boolean): Promise<ListedResource[]> {
  return (await resourcesOf(session, showSecrets)).map(listed);
}

/** `text` is a unique name or a URN. Of a resource that was replaced and whose original still waits, it gives the new one. */
export async function describeResource(
  session: StackSession,
  text: string,
  showSecrets: boolean,
): Promise<DescribedResource> {
  const resources = await resourcesOf(session, showSecrets);
  const urns = findUrns({ resources }, [text]);
  const entries = resources.filter(({ urn }) => urns.has(urn));
  const resource = entries.find((entry) => !entry.delete) ?? entries[0]!;
  const plain = (side: "inputs" | "outputs"): Record<string, JsonValue> => {
    // A provider's notes, such as `__meta`, may hold a secret in a form that has no mark.
    const shown = [...plainOutputs(resource[side], showSecrets)].filter(([name]) => !name.startsWith("__"));
    return Object.fromEntries(shown.map(([name, { value }]) => [name, value]));
  };
  const { provider, dependencies = [], created, modified } = resource;
  return {
    ...listed(resource),
    provider,
    dependencies,
    created,
    modified,
    inputs: plain("inputs"),
    outputs: plain("outputs"),
  };
}
