import { RpcCode, RpcError } from "@purlin/protocol/rpc";

/** The object may exist, and this code makes the engine keep the create as pending. */
export function createdWithoutId(failure?: string): RpcError {
  const problem = "The provider's `create` returned no `id`. It must be a string with text.";
  return new RpcError(RpcCode.dataLoss, failure ? `${failure}\n${problem}` : problem);
}

/** Services often number their objects, and an object that exists must not be lost over the type of its ID. */
export function usableId(id: unknown): string | undefined {
  if (typeof id === "bigint" || (typeof id === "number" && Number.isFinite(id))) return String(id);
  return typeof id === "string" && id !== "" ? id : undefined;
}
