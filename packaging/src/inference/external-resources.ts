// References to the resources of other provider packages.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Type } from "ts-morph";

interface Manifest {
  readonly version?: string;
  readonly pulumi?: { readonly name?: string; readonly version?: string };
}

function manifestAbove(folder: string): Manifest | undefined {
  const file = join(folder, "package.json");
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8")) as Manifest;
  return dirname(folder) === folder ? undefined : manifestAbove(dirname(folder));
}

/** The declarations of a generated class do not hold its token, so it is read from the code beside them. */
export function externalResourceRef(type: Type): string | undefined {
  const declarations = type.getSymbol()?.getDeclarations()[0]?.getSourceFile().getFilePath();
  const code = declarations?.replace(/\.d\.ts$/, ".js");
  if (!code || !existsSync(code)) return undefined;
  const token = /__pulumiType = ["']([^"']+)["']/.exec(readFileSync(code, "utf8"))?.[1];
  const manifest = manifestAbove(dirname(code));
  const version = (manifest?.pulumi?.version ?? manifest?.version)?.replace(/^v/, "");
  if (!token || !manifest?.pulumi || !version) return undefined;
  const [packageName, ...rest] = token.split(":");
  if (rest.length === 0) return `/${packageName}/v${version}/schema.json#/provider`;
  return `/${packageName}/v${version}/schema.json#/resources/${token.replaceAll("/", "%2F")}`;
}
