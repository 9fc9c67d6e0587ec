// Tells the engine which outputs of another stack the program takes, so that it knows whom a change concerns.
import { READ_OUTPUT_FEATURE, READ_OUTPUT_FUNCTION, type PropertyMap } from "@purlin/protocol/values";
import { scopeOf } from "./current.js";
import { currentStore } from "./store.js";
import { Task } from "./work.js";

/** `findArguments` is called only if the engine wants to know. */
export function tellReadOutput(findArguments: () => Promise<PropertyMap>): void {
  const scope = scopeOf(currentStore());
  if (!scope || scope.isMocked || scope.store.settings.options.dryRun) return;
  const telling = scope.work.during(new Task("an output of another stack"), async () => {
    if (!(await scope.supports(READ_OUTPUT_FEATURE))) return;
    const request = { tok: READ_OUTPUT_FUNCTION, args: await findArguments() };
    await scope.callMonitor((monitor) => monitor.invoke(request));
  });
  // An engine that cannot be reached fails the program's next registration, with a better message.
  telling.catch(() => {});
}
