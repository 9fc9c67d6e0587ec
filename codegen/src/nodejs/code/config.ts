import type { Property, Type } from "@purlin/schema";
import { isString } from "../../analysis/provider-settings.js";
import type { ConfigLayout } from "../layout/members.js";
import type { ConfigDefinition } from "../runtime/definitions.js";
import { CodeFile } from "./file.js";
import { defaultRules, SECRETS, type Shapes } from "./shapes.js";

function encodingOf(type: Type): ConfigDefinition["encoding"] {
  if (type.kind === "union") return type.members.some(isString) ? "either" : "json";
  if (!isString(type)) return "json";
  return type.kind === "string" || type.kind === "dangling" ? "text" : "either";
}

/** A variable such as `base-url` is declared as `baseUrl`, and can also be read by its exact name. */
export function untypedConfigNames({ variables }: ConfigLayout): string[] {
  const exported = new Set(["__proto__", "__esModule", ...variables.flatMap(({ names }) => names)]);
  return variables.map(({ property }) => property.name).filter((name) => !exported.has(name));
}

function configDefinition(property: Property, shapes: Shapes): ConfigDefinition {
  return {
    name: property.name,
    encoding: encodingOf(property.type),
    ...defaultRules(property),
    secret: property.secret || undefined,
    shape: shapes.of(property.type, SECRETS),
  };
}

export function configCode(layout: ConfigLayout, shapes: Shapes): string {
  const file = new CodeFile(layout.path);
  const utilities = file.importUtilities();
  const untyped = new Set(untypedConfigNames(layout));
  file.gap();
  for (const { property, names } of layout.variables) {
    file.announceExports(names);
    const read = `() => ${utilities}.readConfig(${file.literal(configDefinition(property, shapes))})`;
    for (const name of untyped.has(property.name) ? [...names, property.name] : names) {
      file.line(`${utilities}.defineGetter(exports, ${file.literal(name)}, ${read});`);
    }
  }
  return file.text();
}
