import type { ExistsResourceRequest, ExistsResourceResponseInit } from "@purlin/protocol/messages";
import { createUrn, isProviderType } from "@purlin/protocol/urn";
import { containsUnknown, downgrade, isUnknownText } from "@purlin/protocol/values";
import { UserError } from "../error-codes.js";
import { ask } from "../run/run.js";
import { refuseUnreadableSecrets } from "../secrets/unreadable.js";
import type { MonitorContext } from "./context.js";
import { NO_OUTPUT_VALUES } from "./declaration.js";
import { optionalUrn, requireToken } from "./fields.js";
import { hasFailed } from "./functions.js";

/** A read needs a URN, though nothing is added to the stack. */
const NAME = "exists";

/** A provider's error goes back to the program. It is never taken to mean that the object is absent. */
export async function onExistsResource(
  context: MonitorContext,
  request: ExistsResourceRequest,
): Promise<ExistsResourceResponseInit> {
  const { run, family, packages } = context;
  const { type, id } = request;
  requireToken(type);
  if (isProviderType(type) || !id) {
    throw new UserError("`existsResource` takes the type and the ID of an object.", { code: "engine/bad-request" });
  }
  run.reporter.masker.learn(request.properties);
  refuseUnreadableSecrets([id, request.properties]);

  const chosen = request.provider || packages.providerIn(family.of(request.parent)?.providers, type, request);
  const reference = await packages.providerFor(type, { ...request, provider: chosen });
  const inputs = await context.assets.hash(downgrade(request.properties, NO_OUTPUT_VALUES));
  if (isUnknownText(id) || containsUnknown(inputs) || hasFailed(context, reference)) return { unknown: true };
  const provider = await run.providers.get(reference);
  if (!(await provider.isUsable())) return { unknown: true };

  const urn = createUrn(run.options.stack, run.options.project, optionalUrn(request.parent, "parent"), type, NAME);
  const state = { urn, type, id, custom: true, inputs, outputs: {}, ...packages.extensionFields(request) };
  const found = await ask(run, () => provider.read(state, { inputs }));
  return { exists: found !== undefined };
}
