// The fields of Pulumi's state that the server looks at. It keeps all others as they come.
import type { JsonObject } from "@purlin/support";

export interface Resource {
  readonly urn: string;
  readonly type: string;
  readonly id?: string;
  readonly idHoldsSecret?: boolean;
  readonly custom?: boolean;
  readonly inputs?: JsonObject | null;
  readonly outputs?: JsonObject | null;
  readonly parent?: string;
  readonly provider?: string;
  readonly dependencies?: readonly string[] | null;
  readonly propertyDependencies?: Readonly<Record<string, readonly string[] | null>> | null;
  readonly deletedWith?: string;
  readonly replaceWith?: readonly string[] | null;
  readonly viewOf?: string;
  readonly aliases?: readonly string[] | null;
  readonly delete?: boolean;
  readonly pendingReplacement?: boolean;
  readonly [field: string]: unknown;
}

export interface Operation {
  readonly type: string;
  readonly resource: Resource;
}

export interface Deployment {
  readonly manifest?: JsonObject;
  readonly secrets_providers?: { readonly type: string; readonly state?: JsonObject | null } | null;
  readonly resources?: readonly Resource[] | null;
  readonly pending_operations?: readonly Operation[] | null;
  readonly extensions?: JsonObject | null;
  readonly snippets?: readonly JsonObject[] | null;
  readonly [field: string]: unknown;
}

/** As it is exported. */
export interface State {
  readonly version: number;
  readonly features?: readonly string[] | null;
  readonly deployment: Deployment;
}

export const EMPTY_STATE: State = {
  version: 3,
  deployment: { manifest: { time: "0001-01-01T00:00:00Z", magic: "", version: "" } },
};

export function resourcesOf({ deployment }: State): readonly Resource[] {
  return deployment.resources ?? [];
}

/** Changes every resource, also those of pending operations. */
export function mapResources(deployment: Deployment, change: (resource: Resource) => Resource): Deployment {
  return {
    ...deployment,
    resources: deployment.resources?.map(change),
    pending_operations: deployment.pending_operations?.map((it) => ({ ...it, resource: change(it.resource) })),
  };
}

/** Changes a JSON value from the top down. Where `change` gives nothing, the members are tried. */
export function mapJson(value: unknown, change: (value: unknown) => unknown): unknown {
  const changed = change(value);
  if (changed !== undefined) return changed;
  if (Array.isArray(value)) return value.map((item) => mapJson(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, mapJson(member, change)]));
}
