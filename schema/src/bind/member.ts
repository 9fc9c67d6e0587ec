import { descriptionOf } from "../description/index.js";
import type { LanguageOptions, Member } from "../model.js";
import type { FunctionSpec } from "../spec.js";
import type { TokenParts } from "./tokens.js";

export const NO_OPTIONS: LanguageOptions = {};

type MemberSpec = Pick<FunctionSpec, "description" | "isOverlay" | "overlaySupportedLanguages" | "language">;

/** What types, resources and functions have in common. */
export function bindMember({ token, module, name }: TokenParts, spec: MemberSpec): Member {
  return {
    token,
    module,
    name,
    description: descriptionOf(spec.description),
    isOverlay: spec.isOverlay === true,
    overlayLanguages: spec.overlaySupportedLanguages ?? [],
    language: spec.language ?? NO_OPTIONS,
  };
}
