import type { StateContext } from "@purlin/support";
import { compressionFor } from "../checkpoint/compression.js";
import { Bucket } from "../stores/bucket.js";
import type { ObjectStore } from "../stores/model.js";
import { openStore } from "../stores/open.js";
import { redactUrl } from "../clients/url.js";
import { isServiceUrl } from "./credentials.js";
import { Layout, ORGANIZATION } from "./layout.js";
import type { Backend } from "./model.js";
import { placeOf, type BackendPlace } from "./place.js";
import { storedStack } from "./stored-stack.js";

/** A stack is read more than once in a command, and what is amiss with it need not be said each time. */
function withoutRepeats(context: StateContext): StateContext {
  let last: string | undefined;
  const notice = (message: string): void => {
    if (message !== last) context.notice?.(message);
    last = message;
  };
  return { ...context, notice };
}

export async function backendOn(store: ObjectStore, url: string, given: StateContext): Promise<Backend> {
  try {
    const context = withoutRepeats(given);
    const bucket = new Bucket(store, context);
    const compression = compressionFor(context.env);
    const layout = await Layout.detect(bucket, context.env);
    const place: BackendPlace = { displayUrl: redactUrl(url), bucket, layout, compression, context };
    return {
      url,
      displayUrl: place.displayUrl,
      defaultOrganization: ORGANIZATION,
      parseStackName: (text, currentProject) => layout.parse(text, currentProject),
      listStacks: (filter) => layout.list(filter),
      stack: (ref) => storedStack(placeOf(place, ref)),
      readersOf: async (ref) => (await import("./readers.js")).readersOf(place, ref),
      close: () => store.close(),
    };
  } catch (error) {
    await store.close();
    throw error;
  }
}

export async function openBackend(url: string, context: StateContext): Promise<Backend> {
  if (isServiceUrl(url)) return (await import("../service/backend.js")).openService(url, withoutRepeats(context));
  return backendOn(await openStore(url, context), url, context);
}
