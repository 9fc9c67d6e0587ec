// A function of the package is a data source.
import type { InvokeResponseInit } from "@purlin/protocol/messages";
import { containsSecret, containsUnknown, makeSecret, type PropertyMap } from "@purlin/protocol/values";
import { fromProperties } from "../values/from-properties.js";
import { mapEntries } from "../values/types.js";
import type { MemberCalls } from "./calls.js";
import { toFailure } from "./diagnostics.js";
import { toOutputs } from "./saved-state.js";

/** `args` must have their sensitive values marked. */
export async function invokeDataSource(calls: MemberCalls, args: PropertyMap): Promise<InvokeResponseInit> {
  const { config, problems } = fromProperties(calls.shape, args);
  const failures = problems.length > 0 ? problems : await calls.validateQuery(config);
  if (failures.length > 0) return { failures: failures.map(toFailure) };
  if (containsUnknown(args)) return {};
  const result = toOutputs(calls, await calls.query(config), args);
  return { return: containsSecret(args) ? mapEntries(result, (value) => makeSecret(value)) : result };
}
