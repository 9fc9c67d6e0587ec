import { resolve } from "node:path";
import { isTruthy, type Env, type StateContext } from "@purlin/support";
import { AwsHandler } from "./aws-handler.js";
import { HttpClient } from "./http.js";
import { findDependency, loadPeer } from "./peers.js";
import { readTlsFile } from "./tls-files.js";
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

const CLIENTS = { S3: "@aws-sdk/client-s3", KMS: "@aws-sdk/client-kms" } as const;
/** The client's own reader of its files. Later releases have it in the first package. */
const PROFILE_READERS = ["@smithy/core/config", "@smithy/shared-ini-file-loader"];

type Service = keyof typeof CLIENTS;
type Profile = Readonly<Record<string, string | undefined>>;

interface ConfigFiles {
  filepath?: string;
  configFilepath?: string;
}

interface ProfileReader {
  parseKnownFiles(files: ConfigFiles): Promise<Record<string, Profile | undefined>>;
}

export interface AwsOptions extends ConfigFiles {
  region?: string;
  endpoint?: string;
  profile?: string;
  credentials?: { accessKeyId: string; secretAccessKey: string; sessionToken?: string };
  signer?: { sign<Request>(request: Request): Promise<Request> };
  useDualstackEndpoint?: boolean;
  useFipsEndpoint?: boolean;
  requestHandler: AwsHandler;
  /** For the requests that sign in, which do not all take the handler above. */
  clientConfig: { requestHandler: AwsHandler };
}

export interface AwsSettings {
  /** What is left unset here, the client looks up in its usual places. */
  readonly options: AwsOptions;
  /** Whether the requests go to a server that is not Amazon's. */
  readonly hasOwnEndpoint: boolean;
  /** A setting from its variable or else the profile, by its name in the profile. */
  readonly setting: (name: string) => string | undefined;
}

function configFiles({ env, cwd }: StateContext): ConfigFiles {
  // The client expands a leading ~ itself.
  const locate = (path: string | undefined): string | undefined =>
    !path || path.startsWith("~") ? path || undefined : resolve(cwd, path);
  return { filepath: locate(env.AWS_SHARED_CREDENTIALS_FILE), configFilepath: locate(env.AWS_CONFIG_FILE) };
}

async function readProfile(name: string, url: ServiceUrl, service: Service, context: StateContext): Promise<Profile> {
  const purpose = `${url.scheme}://`;
  const reader = findDependency(CLIENTS[service], PROFILE_READERS, purpose, context);
  const library = loadPeer<ProfileReader>([CLIENTS[service], reader], purpose, context);
  return (await library.parseKnownFiles(configFiles(context)))[name] ?? {};
}

function endpointOf(url: ServiceUrl, fromVariables: string | undefined): string | undefined {
  const endpoint = url.get("endpoint") ?? fromVariables;
  if (!endpoint) return undefined;
  const scheme = url.flag("disableSSL", "disable_https") ? "http" : "https";
  const full = endpoint.includes("://") ? endpoint : `${scheme}://${endpoint}`;
  if (!URL.canParse(full)) throw url.error("has an endpoint that is not a host or a URL.");
  return full;
}

function identityOf(url: ServiceUrl, env: Env): Pick<AwsOptions, "credentials" | "signer"> {
  if (url.get("role")) {
    throw url.error('has the parameter "role", which is not supported.', "Use a profile that has a role_arn.");
  }
  if (url.flag("anonymous")) {
    return { credentials: { accessKeyId: "", secretAccessKey: "" }, signer: { sign: async (request) => request } };
  }
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  // As in Go's client, a profile in the URL beats keys in the variables, and those beat AWS_PROFILE.
  if (url.get("profile") || !accessKeyId || !secretAccessKey) return {};
  return { credentials: { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined } };
}

/** The client reads the variables of the process, so those of the workspace are handed to it. */
export async function awsSettings(url: ServiceUrl, context: StateContext, service: Service): Promise<AwsSettings> {
  const { env } = context;
  const identity = identityOf(url, env);
  const profileName = url.get("profile") ?? (env.AWS_PROFILE || env.AWS_DEFAULT_PROFILE || undefined);
  const profile = await readProfile(profileName ?? "default", url, service, context);
  const setting = (name: string): string | undefined => env[`AWS_${name.toUpperCase()}`] || profile[name];

  const takesEndpoints = !isTruthy(setting("ignore_configured_endpoint_urls"));
  const fromVariables = env[`AWS_ENDPOINT_URL_${service}`] || env.AWS_ENDPOINT_URL;
  const endpoint = endpointOf(url, takesEndpoints ? fromVariables : undefined);
  const hasOwnEndpoint = Boolean(endpoint ?? (takesEndpoints && (profile.endpoint_url ?? profile.services)));
  const region = url.get("region") ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || profile.region);
  const ca = readTlsFile("AWS_CA_BUNDLE or ca_bundle", setting("ca_bundle"), context);
  const requestHandler = new AwsHandler(new HttpClient(env, { tls: { ca } }));
  const options: AwsOptions = {
    ...identity,
    ...configFiles(context),
    profile: profileName,
    endpoint,
    // Other servers seldom have regions, and the client signs nothing without one.
    region: region ?? (endpoint ? "us-east-1" : undefined),
    useDualstackEndpoint: url.flag("dualstack") || undefined,
    useFipsEndpoint: url.flag("fips") || undefined,
    requestHandler,
    clientConfig: { requestHandler },
  };
  return { options, hasOwnEndpoint, setting };
}
