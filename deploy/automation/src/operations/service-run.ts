import { PulumiEventConverter } from "@purlin/display";
import type { ServiceRun } from "@purlin/state";
import type { OperationOptions } from "./options.js";

/** The same options, but that each event also goes to the service. What the user asked to be shown has no say in it. */
export function reportingTo(service: ServiceRun, stack: string, options: OperationOptions): OperationOptions {
  const { kind, dryRun } = options;
  let converter: PulumiEventConverter | undefined;
  return {
    ...options,
    onStart(config) {
      // A preview that nobody is shown gets no link.
      if (service.link && options.onEvent) options.onLink?.(service.link);
      converter = new PulumiEventConverter({ kind, dryRun, stack, config }, {}, (event) => service.sendEvent(event));
      options.onStart?.(config);
    },
    onEvent(event) {
      converter?.onEvent(event);
      options.onEvent?.(event);
    },
  };
}
