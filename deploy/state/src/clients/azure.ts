import type * as Identity from "@azure/identity";
import type { StateContext } from "@purlin/support";
import { loadPeer } from "./peers.js";

/** A service principal from the variables, or else the client's own chain: workload and managed identity, `az login`. */
export function azureCredential(purpose: string, context: StateContext): Identity.TokenCredential {
  const identity = loadPeer<typeof Identity>(["@azure/identity"], purpose, context);
  const { AZURE_TENANT_ID: tenant, AZURE_CLIENT_ID: client, AZURE_CLIENT_SECRET: secret } = context.env;
  const authorityHost = context.env.AZURE_AUTHORITY_HOST || undefined;
  // A private cloud's authority is not known to the public one.
  const options = { authorityHost, disableInstanceDiscovery: authorityHost !== undefined };
  if (tenant && client && secret) return new identity.ClientSecretCredential(tenant, client, secret, options);
  return new identity.DefaultAzureCredential(options);
}
