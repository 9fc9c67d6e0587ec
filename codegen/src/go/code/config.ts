import type { Property } from "@purlin/schema";
import { stringLiteral } from "../identifiers.js";
import { RUNTIME_STEMS } from "../layout/names.js";
import { defaultStatements, when } from "./defaults.js";
import { commentOn } from "./structs.js";
import { PRIMITIVE_TYPES, type TypeSpeller } from "./type-speller.js";

/** As in Pulumi, all but numbers and booleans are given as their text. */
export function writeSetting(types: TypeSpeller, setting: Property): void {
  const { file, layout } = types;
  const { kind } = setting.type;
  const leaf = kind === "boolean" || kind === "integer" || kind === "number" ? kind : "string";
  const [type, suffix] = [PRIMITIVE_TYPES[leaf], leaf === "string" ? "" : RUNTIME_STEMS[leaf]];
  const key = stringLiteral(`${layout.model.name}:${setting.name}`);
  const slot = { target: "result", shape: { leaf, containers: [] }, optional: false, isInput: false } as const;
  const asText =
    leaf === "string" && setting.default !== undefined ? { ...setting, default: String(setting.default) } : setting;
  const defaults = defaultStatements(types, slot, asText);
  const body =
    defaults.length === 0
      ? [`return config.Get${suffix}(ctx, ${key})`]
      : [`result, err := config.Try${suffix}(ctx, ${key})`, ...when("err != nil", defaults), "return result"];
  file.use("config", "pulumi");
  file.func(`${layout.names.of(setting)}(ctx *pulumi.Context) ${type}`, body, commentOn(setting, "setting"));
}
