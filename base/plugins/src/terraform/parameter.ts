// A pin as a package's parameter, by which it reaches the stack's state.
import { basename, isAbsolute } from "node:path";
import type { Parameterization } from "@purlin/protocol/messages";
import { UserError } from "../error-codes.js";
import { isHashList, isPath, type Pin } from "./pin.js";

/** The plugin that Pulumi runs Terraform providers with. We stand in for it, so stacks can move between the tools. */
export const BASE_PLUGIN = { name: "terraform-provider", version: "1.0.0" } as const;

const PARAMETER_VERSION = 1;

/** `remote` and `local` are as Pulumi's plugin has them. */
interface Parameter {
  readonly remote?: { readonly url?: unknown; readonly version?: unknown };
  readonly local?: { readonly path?: unknown };
  readonly purlin?: number;
  readonly hashes?: unknown;
}

/** `parameterization` of a schema. */
interface ParameterizationSpec {
  readonly baseProvider: typeof BASE_PLUGIN;
  readonly parameter: string;
}

export function toParameterization({ source, version, hashes }: Pin): ParameterizationSpec {
  // State is shared between machines, so a file outside the project is known only by its name and its checksum.
  const path = isAbsolute(source) || source.startsWith("..") ? `./${basename(source)}` : source;
  const place = isPath(source) ? { local: { path } } : { remote: { url: source, version } };
  const parameter: Parameter = { ...place, purlin: PARAMETER_VERSION, hashes };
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
  const { remote, local, purlin = PARAMETER_VERSION, hashes = [] } = parseParameter(value);
  if (purlin > PARAMETER_VERSION) {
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
