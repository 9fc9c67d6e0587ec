// References to the resources of other provider packages.
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { nearestPackage } from "@purlin/langhost";
import type { Type } from "ts-morph";
import type { ProviderManifest } from "./folder.js";
import { identityOf } from "./installed-sdks.js";

/** `purlin/system` has no version of its own. */
const SYSTEM = { name: "system", version: "0.0.0" };

/** The declarations of a generated class do not hold its token, so it is read from the code beside them. */
export function externalResourceRef(type: Type): string | undefined {
  const declarations = type.getSymbol()?.getDeclarations()[0]?.getSourceFile().getFilePath();
  const code = declarations?.replace(/\.d\.ts$/, ".js");
  if (!code || !existsSync(code)) return undefined;
  const token = /__pulumiType = ["']([^"']+)["']/.exec(readFileSync(code, "utf8"))?.[1];
  const manifest = (nearestPackage(dirname(code))?.manifest ?? {}) as ProviderManifest;
  const owner = manifest.name === "purlin" ? SYSTEM : identityOf(manifest);
  const [packageName, ...rest] = token?.split(":") ?? [];
  if (!token || !owner || (owner === SYSTEM && packageName !== SYSTEM.name)) return undefined;
  const member = rest.length === 0 ? "provider" : `resources/${token.replaceAll("/", "%2F")}`;
  return `/${packageName}/v${owner.version}/schema.json#/${member}`;
}
