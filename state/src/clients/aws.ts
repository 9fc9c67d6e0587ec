import type { Env } from "../environment.js";
import type { ServiceUrl } from "./url.js";

/** The parameters that `s3://` and `awskms://` share. The last two only tune Pulumi's own client. */
export const AWS_PARAMETERS = [
  "region",
  "endpoint",
  "profile",
  "disableSSL",
  "disable_https",
  "hostname_immutable",
  "dualstack",
  "fips",
  "anonymous",
  "role",
  "request_checksum_calculation",
  "response_checksum_validation",
  "awssdk",
  "rate_limiter_capacity",
];

const CONNECT_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 30_000;

export interface AwsOptions {
  region?: string;
  endpoint?: string;
  profile?: string;
  credentials?: { accessKeyId: string; secretAccessKey: string; sessionToken?: string };
  signer?: { sign<Request>(request: Request): Promise<Request> };
  useDualstackEndpoint?: boolean;
  useFipsEndpoint?: boolean;
  requestHandler: { connectionTimeout: number; socketTimeout: number };
}

function endpointOf(url: ServiceUrl, env: Env, service: string): string | undefined {
  const endpoint = url.get("endpoint") ?? (env[`AWS_ENDPOINT_URL_${service}`] || env.AWS_ENDPOINT_URL);
  if (!endpoint) return undefined;
  const scheme = url.flag("disableSSL", "disable_https") ? "http" : "https";
  const full = endpoint.includes("://") ? endpoint : `${scheme}://${endpoint}`;
  if (!URL.canParse(full)) throw url.error("has an endpoint that is not a host or a URL.");
  return full;
}

function identityOf(url: ServiceUrl, env: Env): Pick<AwsOptions, "profile" | "credentials" | "signer"> {
  if (url.get("role")) {
    throw url.error('has the parameter "role", which is not supported.', "Use a profile that has a role_arn.");
  }
  if (url.flag("anonymous")) {
    return { credentials: { accessKeyId: "", secretAccessKey: "" }, signer: { sign: async (request) => request } };
  }
  const profile = url.get("profile");
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  // As in Go's client, a profile in the URL beats keys in the variables, and those beat AWS_PROFILE.
  if (profile || !accessKeyId || !secretAccessKey) return { profile: profile ?? (env.AWS_PROFILE || undefined) };
  return { credentials: { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined } };
}

/** What is left unset here, the client looks up in its usual places. */
export function awsOptions(url: ServiceUrl, env: Env, service: "S3" | "KMS"): AwsOptions {
  const endpoint = endpointOf(url, env, service);
  const identity = identityOf(url, env);
  const region = url.get("region") ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION);
  return {
    ...identity,
    endpoint,
    region: region || (endpoint && !identity.profile ? "us-east-1" : undefined),
    useDualstackEndpoint: url.flag("dualstack") || undefined,
    useFipsEndpoint: url.flag("fips") || undefined,
    requestHandler: { connectionTimeout: CONNECT_TIMEOUT_MS, socketTimeout: SILENCE_TIMEOUT_MS },
  };
}
