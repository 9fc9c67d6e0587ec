// Valid schemas with awkward names and text.
import { bindSpec } from "@purlin/schema";
import fc from "fast-check";

const SEED = Number(process.env.SCHEMA_SEED ?? 20);
const COUNT = Number(process.env.SCHEMA_COUNT ?? 40);

const words = (list: string) => fc.constantFrom(...list.split(" "));
const MODULES =
  "index index index a A a/b a-b a_b a.b types config utilities default static v1/index inputs _x node_modules";
const MEMBERS =
  "Index Provider Utilities Types Config Object Promise Record Array Error Inputs outputs Zone zone ZONE ZoneArgs ZoneState " +
  "ZoneResult zoneOutput delete default class a a.b a-b Größe 名前 $ _ _shapes exports require Definition Key Vars";
const PROPERTIES =
  "default max-age 2fa.mode a A name args opts new get class constructor toString hasOwnProperty prototype length apply " +
  "a\"b a'b a\\b */ ${a} größe 名前 0 @kind [a] utilities this enums";
const prose = fc
  .array(
    fc.constantFrom(
      "*/",
      "/*",
      "*",
      "/",
      "\n",
      "\r",
      "\u2028",
      '"',
      "'",
      "`",
      "```",
      "\\",
      "${a}",
      "@ts-expect-error",
      "\0",
      "a",
      " ",
    ),
  )
  .map((parts) => parts.join(""));

const mapOf = (keys: string[], value) => fc.record(Object.fromEntries(keys.map((key) => [key, value])));
const reference = (section: string, targets: string[]) =>
  fc.constantFrom(...targets).map((target) => ({ $ref: `#/${section}/${encodeURIComponent(target)}` }));

function schemaOf([typeTokens, resourceTokens, functionTokens]: string[][], language: string, propertyName) {
  const { type } = fc.letrec((tie) => ({
    type: fc.oneof(
      { maxDepth: 2 },
      words("string integer number boolean").map((name) => ({ type: name })),
      reference("types", typeTokens),
      reference("resources", resourceTokens),
      words("Any Asset Archive").map((name) => ({ $ref: `pulumi.json#/${name}` })),
      fc.record({ type: fc.constant("array"), items: tie("type"), plain: fc.boolean() }),
      fc.record({ type: fc.constant("object"), additionalProperties: tie("type") }),
      fc.record({ oneOf: fc.tuple(tie("type"), tie("type")), plain: fc.boolean() }),
    ),
  }));
  const notes = fc.record({ description: prose, deprecationMessage: prose }, { requiredKeys: [] });
  const properties = fc.dictionary(
    propertyName,
    fc.tuple(type, notes).map(([a, b]) => ({ ...(a as object), ...b })),
    { maxKeys: 4 },
  );
  const object = fc
    .record({ type: fc.constant("object"), properties, description: prose })
    .map((spec) => ({ ...spec, required: Object.keys(spec.properties).slice(0, 1) }));
  // A required reference could make a type require itself, which is not valid.
  const namedObject = object.map((spec) => ({
    ...spec,
    required: spec.required.filter((name) => !("$ref" in spec.properties[name])),
  }));
  const values = fc.array(fc.record({ value: fc.oneof(prose, propertyName), description: prose }), {
    minLength: 1,
    maxLength: 5,
  });
  const resource = fc
    .tuple(
      object,
      fc.record({ inputProperties: properties, stateInputs: fc.option(object), isComponent: fc.boolean() }),
    )
    .map(([outputs, rest]) => ({ ...outputs, ...rest }));
  const callable = fc
    .tuple(fc.record({ inputs: object, outputs: fc.oneof(object, type), description: prose }), fc.boolean())
    .map(([spec, separate]) => ({
      ...spec,
      multiArgumentInputs: separate ? Object.keys(spec.inputs.properties).reverse() : [],
    }));
  return fc.record({
    name: fc.constant("gen"),
    language: fc.record({ [language]: fc.record({ compatibility: fc.constantFrom("", "tfbridge20") }) }),
    config: fc.record({ variables: properties }),
    types: mapOf(typeTokens, fc.oneof(namedObject, fc.record({ type: fc.constant("string"), enum: values }))),
    resources: mapOf(resourceTokens, resource),
    functions: mapOf(functionTokens, callable),
  });
}

/** The other arguments add names that are awkward in that language, with spaces between them. */
export function randomModels(language: string, { modules = "", members = "", properties = "" } = {}) {
  const [moduleName, memberName, propertyName] = [
    [MODULES, modules],
    [MEMBERS, members],
    [PROPERTIES, properties],
  ].map((lists) => words(lists.join(" ").trim()));
  const token = fc.tuple(moduleName, memberName).map(([module, name]) => `gen:${module}:${name}`);
  const tokens = fc.uniqueArray(token, { minLength: 1, maxLength: 6 });
  const schemas = fc.tuple(tokens, tokens, tokens).chain((all) => schemaOf(all, language, propertyName));
  return fc.sample(schemas, { seed: SEED, numRuns: COUNT }).map((spec) => bindSpec(JSON.parse(JSON.stringify(spec))));
}
