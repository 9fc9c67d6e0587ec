import type { InlineObject, Property, ProviderFunction } from "@purlin/schema";

/** Every language's options have it. */
interface LiftOption {
  readonly liftSingleValueMethodReturns?: boolean;
}

/** The fields of a result that is an object of this package, whether it has a name or not. */
export function resultObject({ result }: ProviderFunction): InlineObject | undefined {
  if (result?.kind === "inline") return result.object;
  return result?.type.kind === "object" && !result.type.target.isOverlay ? result.type.target : undefined;
}

/** The field that a method returns in place of its result, under `liftSingleValueMethodReturns`. */
export function liftedField(method: ProviderFunction, options: LiftOption): Property | undefined {
  const properties = resultObject(method)?.properties ?? [];
  const isLifted = options.liftSingleValueMethodReturns && !method.result?.plain && properties.length === 1;
  return isLifted ? properties[0] : undefined;
}

/** Whether the result travels as the only field of an object. */
export function returnsSingleValue({ result }: ProviderFunction): boolean {
  if (result?.kind !== "value") return false;
  const { type } = result;
  if (type.kind !== "foreign") return type.kind !== "object";
  return type.target.section === "resources" || type.target.definition?.member.kind === "enum";
}

/** The field in which a single plain value travels. */
export function singleValueField(type: Property["type"]): Property {
  return {
    name: "res",
    type,
    required: true,
    description: undefined,
    deprecation: undefined,
    constant: undefined,
    default: undefined,
    environment: [],
    secret: false,
    replaceOnChanges: false,
    willReplaceOnChanges: false,
    language: {},
    defaultLanguage: {},
  };
}
