import { usableId } from "./created-id.js";

const UNCLEAR_READ =
  "The provider's read does not say whether the resource exists. " +
  "It must return `{ id, props }`, or `{}` if the resource is gone.";

function hasContent(value: unknown): boolean {
  if (value === undefined || value === null) return false;
  return typeof value !== "object" || Object.keys(value).length > 0;
}

/** The ID of what a `read` found, or nothing if it is gone. A result that could mean either must not drop a resource. */
export function idAfterRead(result: unknown, askedId: string): string | undefined {
  if (typeof result !== "object" || result === null) throw new Error(UNCLEAR_READ);
  const { id, props, inputs } = result as Record<string, unknown>;
  const given = usableId(id);
  if (given !== undefined || id === "" || id === null) return given;
  const leftIdOut = !("id" in result);
  if (leftIdOut && (hasContent(props) || hasContent(inputs))) return askedId;
  // A resource with no outputs has empty `props`, too.
  if (Object.values(result).some(hasContent) || (leftIdOut && props)) throw new Error(UNCLEAR_READ);
  return undefined;
}
