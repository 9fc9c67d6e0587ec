// Finds the schemas of the other packages whose types a provider's schema refers to.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { errorCode } from "@purlin/support";
import type { PackageSchema, TypeSchema } from "./schema.js";

const FOREIGN_TYPE = /\/([^/]+)\/v[^/]+\/schema\.json(#\/types\/.+)$/;
const NOT_THERE = new Set<unknown>(["MODULE_NOT_FOUND", "ERR_PACKAGE_PATH_NOT_EXPORTED"]);

const found = new Map<string, PackageSchema | undefined>();

/** A generated package has its schema. It is installed beside the provider's code, or in the program. */
function installedSchema(npmName: string): PackageSchema | undefined {
  for (const from of [resolve(process.argv[1] ?? "."), resolve("index.js")]) {
    try {
      return createRequire(from)(`${npmName}/schema.json`) as PackageSchema;
    } catch (error) {
      if (!NOT_THERE.has(errorCode(error))) throw error;
    }
  }
  return undefined;
}

function schemaOf(name: string, referrer: PackageSchema): PackageSchema | undefined {
  const { dependencies = {}, providerNameToModuleName = {} } = referrer.language?.nodejs ?? {};
  const npmNames = [providerNameToModuleName[name] ?? `@pulumi/${name.toLowerCase()}`, ...Object.keys(dependencies)];
  for (const npmName of npmNames) {
    if (!found.has(npmName)) found.set(npmName, installedSchema(npmName));
    if (found.get(npmName)?.name === name) return found.get(npmName);
  }
  return undefined;
}

/** The type as its own package refers to it. Nothing for a local type, or when that package has no schema at hand. */
export function foreignType(
  referrer: PackageSchema,
  { $ref = "" }: TypeSchema,
): { schema: PackageSchema; type: TypeSchema } | undefined {
  const [, name, localRef] = FOREIGN_TYPE.exec($ref) ?? [];
  const schema = name === referrer.name ? referrer : name && schemaOf(name, referrer);
  return schema ? { schema, type: { $ref: localRef } } : undefined;
}
