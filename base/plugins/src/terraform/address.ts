// A provider's place in a registry: `[HOST/][NAMESPACE/]TYPE`.
import { UserError } from "../error-codes.js";
import type { Environment } from "../index.js";

export interface ProviderAddress {
  /** With its port, if it has one. */
  readonly host: string;
  readonly namespace: string;
  readonly type: string;
}

/** They serve the same providers, so a mirror made for one does for the other. */
export const PUBLIC_HOSTS = ["registry.opentofu.org", "registry.terraform.io"] as const;

const NAME = /^[a-z0-9]([a-z0-9_-]*[a-z0-9])?$/;
const HOST = /^([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d{1,5})?$/;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;
const SCHEME = /^https?:\/\//;

const OS = process.platform === "win32" ? "windows" : process.platform;
const ARCH_NAMES: Readonly<Record<string, string>> = { x64: "amd64", ia32: "386" };
export const PLATFORM = `${OS}_${ARCH_NAMES[process.arch] ?? process.arch}`;

export function parseAddress(source: string, env: Environment): ProviderAddress {
  const defaultHost = (env.PURLIN_TERRAFORM_REGISTRY || PUBLIC_HOSTS[0]).toLowerCase().replace(SCHEME, "");
  const parts = source.toLowerCase().replace(SCHEME, "").split("/");
  const [type = "", namespace = "hashicorp", host = defaultHost.replace(/\/$/, "")] = parts.toReversed();
  if (
    parts.length <= 3 &&
    NAME.test(type) &&
    NAME.test(namespace) &&
    HOST.test(host) &&
    URL.canParse(`https://${host}`)
  ) {
    return { host, namespace, type };
  }
  throw new UserError(`"${source}" is neither a file nor a provider's source in a registry.`, {
    code: "terraform/bad-source",
    fix: "Write [HOST/]NAMESPACE/NAME, such as hashicorp/random, or a path that starts with ./ or /.",
  });
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

export function formatAddress({ host, namespace, type }: ProviderAddress): string {
  return `${host}/${namespace}/${type}`;
}
