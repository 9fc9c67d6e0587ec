// Lets a copy of `@pulumi/pulumi` in the same process take part in our run, through the store that we share.
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";

type Done = (error: unknown, response?: unknown) => void;

/** Pulumi's engines have had these for years. Where one lacks a newer one, the call itself fails. */
const FEATURES = [
  "Secrets",
  "ResourceReferences",
  "DeletedWith",
  "ReplaceWith",
  "AliasSpecs",
  "Parameterization",
  "ResourceHooks",
  "ErrorHooks",
  "StateMigrations",
];
const FEATURES_OF_REAL_ENGINES = ["OutputValues", "Transforms", "InvokeTransforms"];

/** Names that are looked for on a client, and that are no call of the engine. */
const PROBED = ["then", "recordTransformCallback"];

/** A client in the style of generated gRPC code: every method takes a message object and a callback. */
function generatedClient(scope: Scope, service: "ResourceMonitor" | "Engine"): object {
  const method = (name: string) => {
    return (request: { serializeBinary(): Uint8Array }, done: Done): void => {
      const answer = scope.work.during(new Task(`a call of ${name}`), async () => {
        const { forward } = await import("./forward.js");
        return forward(scope, service, name, request.serializeBinary());
      });
      answer.then((response) => done(null, response), done);
    };
  };
  const isMethod = (name: string | symbol): name is string => typeof name === "string" && !PROBED.includes(name);
  return new Proxy(
    { close: (): void => {} },
    { get: (own, name) => Reflect.get(own, name) ?? (isMethod(name) ? method(name) : undefined) },
  );
}

export function joinPublishedSdk(scope: Scope, engine: object | string | undefined): void {
  const { store } = scope;
  store.settings.monitor = generatedClient(scope, "ResourceMonitor");
  // With any other address, it would ignore the client and connect by itself.
  store.settings.options.monitorAddr = "mock";
  store.settings.options.engineAddr = typeof engine === "string" ? engine : undefined;
  store.settings.engine = engine ? generatedClient(scope, "Engine") : undefined;
  for (const feature of FEATURES) Reflect.set(store, `supports${feature}`, true);
  for (const feature of FEATURES_OF_REAL_ENGINES) Reflect.set(store, `supports${feature}`, !scope.isMocked);
}
