/** `urn:pulumi:STACK::PROJECT::PARENT_TYPE$TYPE::NAME`. Only the name may hold `::`. */
export type Urn = string & { readonly brand: "Urn" };

export interface UrnParts {
  readonly stack: string;
  readonly project: string;
  /** The types of the resource's ancestors and its own, joined by `$`. */
  readonly qualifiedType: string;
  readonly name: string;
}

export const ROOT_STACK_TYPE = "pulumi:pulumi:Stack";
export const PROVIDER_TYPE_PREFIX = "pulumi:providers:";

const PREFIX = "urn:pulumi:";
const SHAPE = /^urn:pulumi:(.*?)::(.*?)::(.*?)::(.*)$/s;

export function parseUrn(text: string): Urn | undefined {
  return SHAPE.test(text) ? (text as Urn) : undefined;
}

export function joinUrn({ stack, project, qualifiedType, name }: UrnParts): Urn {
  return `${PREFIX}${stack}::${project}::${qualifiedType}::${name}` as Urn;
}

export function splitUrn(urn: Urn): UrnParts {
  const [, stack = "", project = "", qualifiedType = "", name = ""] = SHAPE.exec(urn) ?? [];
  return { stack, project, qualifiedType, name };
}

/** The root stack is left out of its children's types. */
export function createUrn(stack: string, project: string, parent: Urn | undefined, type: string, name: string): Urn {
  const parentType = parent ? splitUrn(parent).qualifiedType : ROOT_STACK_TYPE;
  const qualifiedType = parentType === ROOT_STACK_TYPE ? type : `${parentType}$${type}`;
  return joinUrn({ stack, project, qualifiedType, name });
}

export function rootStackUrn(stack: string, project: string): Urn {
  return createUrn(stack, project, undefined, ROOT_STACK_TYPE, `${project}-${stack}`);
}

export function urnName(urn: Urn): string {
  return splitUrn(urn).name;
}

export function urnType(urn: Urn): string {
  const { qualifiedType } = splitUrn(urn);
  return qualifiedType.slice(qualifiedType.lastIndexOf("$") + 1);
}

export function isProviderType(type: string): boolean {
  return type.startsWith(PROVIDER_TYPE_PREFIX);
}

/** `aws` for both `aws:s3/bucket:Bucket` and `pulumi:providers:aws`. */
export function packageOfType(type: string): string {
  return isProviderType(type) ? type.slice(PROVIDER_TYPE_PREFIX.length) : type.split(":", 1)[0]!;
}

/** A resource names its provider as `URN::ID`. */
export function providerReference(urn: Urn, id: string): string {
  return `${urn}::${id}`;
}

export function parseProviderReference(reference: string): { urn: Urn; id: string } | undefined {
  const split = reference.lastIndexOf("::");
  const urn = split < 0 ? undefined : parseUrn(reference.slice(0, split));
  return urn && { urn, id: reference.slice(split + 2) };
}
