import type { Type } from "@purlin/schema";
import type { ConfigLayout } from "../layout/members.js";
import { isString } from "../layout/provider-settings.js";
import type { ConfigDefinition } from "../runtime/definitions.js";
import { literal } from "../text/literal.js";
import { announceExports, codeFile, requireUtilities } from "./file.js";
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

export function configCode(layout: ConfigLayout, shapes: Shapes): string {
  const untyped = new Set(untypedConfigNames(layout));
  const getters = layout.variables.flatMap(({ property, names }) => {
    const secrecy = { secret: property.secret || undefined, shape: shapes.of(property.type, SECRETS) };
    const variable = {
      name: property.name,
      encoding: encodingOf(property.type),
      ...defaultRules(property),
      ...secrecy,
    };
    const read = `() => utilities.readConfig(${literal(variable)})`;
    const allNames = untyped.has(property.name) ? [...names, property.name] : names;
    return allNames.map((name) => `utilities.defineGetter(exports, ${literal(name)}, ${read});\n`);
  });
  const announced = announceExports(layout.variables.flatMap(({ names }) => names));
  return codeFile([requireUtilities(layout.path), announced, getters.join("")]);
}
