import { factsOf } from "../../analysis/facts.js";
import type { PackageLayout } from "../layout/index.js";
import type { ConfigLayout } from "../layout/members.js";
import { DeclarationFile } from "./file.js";
import { finishWithTypes } from "./named-types.js";
import { propertyType } from "./types.js";

export function declareConfig(layout: PackageLayout, { path, variables }: ConfigLayout): string {
  const declared = variables.flatMap(({ names }) => names);
  const file = new DeclarationFile(layout, path, declared);
  for (const { property, names } of variables) {
    const type = propertyType(file, property, "output", property.default === undefined);
    file.gap();
    file.doc(property, factsOf(property, "setting"));
    file.line(`export declare const ${names[0]}: ${type};`);
    file.exportAliases(names);
  }
  return finishWithTypes(file);
}
