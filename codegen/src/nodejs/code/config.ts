import { posix } from "node:path";
import type { Property, Type } from "@purlin/schema";
import { isString } from "../../analysis/provider-settings.js";
import { specifier } from "../../text/paths.js";
import { Writer } from "../../text/writer.js";
import type { ConfigLayout } from "../layout/members.js";
import type { ConfigDefinition } from "../runtime/definitions.js";
import { ES_MODULE } from "../syntax.js";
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

/** What native ES modules import in place of the config's two files. Their names follow the stack that is running. */
export function liveConfigFiles({ path, variables }: ConfigLayout, shapes: Shapes): [path: string, code: string][] {
  const [own, index] = [new Writer(ES_MODULE), new Writer(ES_MODULE)];
  const ownName = `./${posix.basename(path)}`;
  const locals = variables.map((_, position) => `value${position}`);
  own.gap();
  own.line(`import { followConfig } from ${own.literal(`${specifier(path, "utilities")}.js`)};`);
  own.line(`export { default } from ${own.literal(`${ownName}.js`)};`);
  index.gap();
  index.line('export * from "./index.js";');
  index.line('export { default } from "./index.js";');
  own.gap();
  for (const [position, { names }] of variables.entries()) {
    own.line(`let ${locals[position]};`);
    // As for any CommonJS module, the default export is the whole module.
    for (const name of names.filter((each) => each !== "default")) {
      own.line(`export { ${locals[position]} as ${name} };`);
      index.line(`export { ${name} } from ${index.literal(`${ownName}.mjs`)};`);
    }
  }
  own.gap();
  own.line(`const variables = ${own.literal(variables.map(({ property }) => configDefinition(property, shapes)))};`);
  const assignAll = (): void => locals.forEach((local, position) => own.line(`${local} = values[${position}];`));
  own.block("followConfig(variables, (values) => {", assignAll, "});");
  return [
    [`${path}.mjs`, own.text()],
    [posix.join(posix.dirname(path), "index.mjs"), index.text()],
  ];
}
