// `terraform-provider SOURCE [VERSION]` as a source of schemas for the `package` commands.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  BASE_PLUGIN,
  describedByName,
  formatAddress,
  isPath,
  keepCopy,
  newestFitting,
  openLocal,
  parseAddress,
  pinRelease,
  readLock,
  savePin,
  toParameterization,
  verifyLocal,
} from "@purlin/plugins/terraform";
import type { Context, Installed, Pin, Pinned } from "@purlin/plugins/terraform";
import { namePrefix, startTerraformPlugin, toPackageSpec, type ProviderSchema } from "@purlin/providers/terraform";
import valid from "semver/functions/valid.js";
import { UserError } from "../error-codes.js";
import type { FoundSchema, PackageExtras, SchemaRequest } from "../packages/source.js";
import { providerDocs } from "./docs-folder.js";
import { cachedSchema, fetchSchema } from "./schema-cache.js";

interface Found extends Pinned {
  readonly schema: ProviderSchema;
}

async function schemaOf(context: Context, installed: Installed, name: string): Promise<ProviderSchema> {
  const cached = await cachedSchema(context, installed);
  if (cached) return cached;
  const plugin = await startTerraformPlugin({ file: installed.file, name, cwd: context.projectDir, env: context.env });
  try {
    return await fetchSchema(context, installed, plugin);
  } finally {
    await plugin.stop();
  }
}

function exactVersion(text: string): string {
  const version = valid(text);
  if (version !== null) return version;
  throw new UserError(`"${text}" is not a version.`, {
    code: "terraform/bad-version",
    fix: "A provider that is given as a file takes an exact one, such as 1.2.0.",
  });
}

async function fromFile(context: Context, source: string, given: string | undefined, locked?: Pin): Promise<Found> {
  const installed = await openLocal(context, source);
  if (locked) verifyLocal(installed, locked);
  const described = describedByName(installed.file);
  const version = exactVersion(given ?? described.version ?? "0.0.0");
  const schema = await schemaOf(context, installed, described.name ?? "");
  const name = described.name ?? namePrefix(schema);
  if (name === undefined) {
    throw new UserError(`The name of the provider in ${installed.file} cannot be told.`, {
      code: "terraform/no-name",
      fix: "Rename the file to terraform-provider-NAME.",
    });
  }
  return { pin: { name, version, source, hashes: locked?.hashes ?? [installed.hash] }, installed, schema };
}

export async function findProvider(
  context: Context,
  { args, restoring }: Pick<SchemaRequest, "args" | "restoring">,
): Promise<Found> {
  const [source, version, ...rest] = args;
  if (!source || rest.length > 0) {
    throw new UserError(`${BASE_PLUGIN.name} takes a provider's file or its source in a registry, and a version.`, {
      code: "terraform/bad-arguments",
      fix: "Try `purlin package add terraform-provider hashicorp/random 3.7.2`.",
    });
  }
  const locked = readLock(context.projectDir);
  if (isPath(source) || statSync(resolve(context.projectDir, source), { throwIfNoEntry: false })?.isFile()) {
    const path = isPath(source) ? source : `./${source}`;
    return fromFile(context, path, version, restoring ? locked.find((pin) => pin.source === path) : undefined);
  }
  const address = parseAddress(source, context.env);
  // A record that was written by hand or by Pulumi may have a range, which only `package add` moves within.
  const kept = locked.find((pin) => pin.source === formatAddress(address) && newestFitting([pin.version], version));
  const { pin, installed } = await pinRelease(context, address, restoring && kept ? kept.version : version, locked);
  return { pin, installed, schema: await schemaOf(context, installed, pin.name) };
}

export async function terraformSource(request: SchemaRequest): Promise<FoundSchema | undefined> {
  if (request.source.split("@")[0] !== BASE_PLUGIN.name) return undefined;
  const context: Context = { projectDir: request.dir, env: request.env, log: request.log };
  const { pin, installed, schema } = await findProvider(context, request);
  const { name, version } = pin;
  const docs = providerDocs(pin, request);
  return {
    schema: toPackageSpec(schema, {
      name,
      version,
      parameterization: toParameterization(pin),
      only: request.only,
      docs,
    }),
    origin: `${pin.source} ${version}`,
    trimmed: true,
    record: { source: BASE_PLUGIN.name, version: BASE_PLUGIN.version, parameters: [pin.source, version] },
    async extras(purpose): Promise<PackageExtras> {
      if (isPath(pin.source)) await keepCopy(context, pin, installed);
      if (purpose === "add") savePin(request.dir, pin);
      if (purpose === "publish" && isPath(pin.source)) {
        request.log("The package does not hold the provider. Its users need the same file, or give a registry source.");
      }
      return {};
    },
  };
}
