import type { Service } from "@purlin/protocol/wire";
import { Control, Provider } from "./messages.js";

export type ProtocolVersion = 5 | 6;

const PROTOCOL_5_NAMES: Readonly<Record<string, string>> = {
  GetProviderSchema: "GetSchema",
  ValidateProviderConfig: "PrepareProviderConfig",
  ConfigureProvider: "Configure",
  ValidateResourceConfig: "ValidateResourceTypeConfig",
  ValidateDataResourceConfig: "ValidateDataSourceConfig",
  StopProvider: "Stop",
};

function withPaths<S extends Service>(service: S, pathOf: (method: string) => string): S {
  const methods = Object.entries(service).map(([key, method]) => {
    const name = method.path.slice(method.path.lastIndexOf("/") + 1);
    return [key, { ...method, path: pathOf(name) }];
  });
  return Object.fromEntries(methods) as S;
}

/** Both versions of the protocol, as one interface. */
export function providerService(protocol: ProtocolVersion): typeof Provider {
  return withPaths(Provider, (name) => {
    const wireName = protocol === 5 ? (PROTOCOL_5_NAMES[name] ?? name) : name;
    return `/tfplugin${protocol}.Provider/${wireName}`;
  });
}

export const controlService: typeof Control = withPaths(Control, (name) => {
  return `/plugin.${name === "Shutdown" ? "GRPCController" : "GRPCStdio"}/${name}`;
});
