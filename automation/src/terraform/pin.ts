// What names one exact provider. A package carries it as its parameter, and so it reaches the stack's state.
import { basename, isAbsolute } from "node:path";
import type { Parameterization } from "@purlin/protocol/messages";
import type { ParameterizationSpec } from "@purlin/schema";
import { UserError } from "@purlin/support";

/** The plugin that Pulumi runs Terraform providers with. We stand in for it, so stacks can move between the tools. */
export const BASE_PLUGIN = { name: "terraform-provider", version: "1.0.0" } as const;

export const LOCK_FILE = "terraform-providers.lock.json";

export interface Pin {
  /** The package's name. */
  readonly name: string;
  readonly version: string;
  /** `HOST/NAMESPACE/TYPE`, or a path that is absolute or starts with a dot. */
  readonly source: string;
  /** Terraform's `h1:` and `zh:` checksums. A provider must match one. Pulumi's pins have none. */
  readonly hashes: readonly string[];
}

const PIN_VERSION = 1;

/** `remote` and `local` are as Pulumi's plugin has them. */
interface Parameter {
  readonly remote?: { readonly url?: unknown; readonly version?: unknown };
  readonly local?: { readonly path?: unknown };
  readonly purlin?: number;
  readonly hashes?: unknown;
}

export function isPath(source: string): boolean {
  return /^\.\.?([\\/]|$)/.test(source) || isAbsolute(source);
}

export function isHashList(value: unknown): value is string[] {
  const isHash = (item: unknown): boolean => typeof item === "string" && /^(h1:[\w+/=]+|zh:[0-9a-f]+)$/.test(item);
  return Array.isArray(value) && value.every(isHash);
}

export function toParameterization({ source, version, hashes }: Pin): ParameterizationSpec {
  // State is shared between machines, so a file outside the project is known only by its name and its checksum.
  const path = isAbsolute(source) || source.startsWith("..") ? `./${basename(source)}` : source;
  const place = isPath(source) ? { local: { path } } : { remote: { url: source, version } };
  const parameter: Parameter = { ...place, purlin: PIN_VERSION, hashes };
  return { baseProvider: BASE_PLUGIN, parameter: Buffer.from(JSON.stringify(parameter)).toString("base64") };
}

function parseParameter(bytes: Uint8Array): Parameter {
  try {
    return { ...(JSON.parse(Buffer.from(bytes).toString()) as Parameter) };
  } catch {
    return {};
  }
}

export function fromParameterization({ name, version, value }: Parameterization): Pin {
  const { remote, local, purlin = PIN_VERSION, hashes = [] } = parseParameter(value);
  if (purlin > PIN_VERSION) {
    throw new UserError(`A newer version of Purlin added the Terraform provider ${name}.`, {
      code: "terraform/newer-pin",
      fix: "Upgrade Purlin.",
    });
  }
  if (isHashList(hashes) && typeof remote?.url === "string" && typeof remote.version === "string") {
    return { name, version: remote.version, source: remote.url, hashes };
  }
  if (isHashList(hashes) && typeof local?.path === "string") {
    return { name, version, source: isPath(local.path) ? local.path : `./${local.path}`, hashes };
  }
  throw new UserError(`The package ${name} does not say which Terraform provider it is for.`, {
    code: "terraform/bad-pin",
    fix: "Add it again with `purlin package add terraform-provider SOURCE`.",
  });
}
