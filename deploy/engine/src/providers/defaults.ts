import { createUrn, PROVIDER_TYPE_PREFIX } from "@purlin/protocol/urn";
import { makeSecret, setProperty, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { DefaultPlugin, DeploymentConfig, DeploymentOptions } from "../options.js";
import { BUILT_IN_PACKAGE, isDynamicPackage, packageName, withSource, type PackageSource } from "./settings.js";

const DISABLED_KEY = "pulumi:disable-default-providers";

export function isDefaultProvider(state: ResourceState): boolean {
  return isProvider(state) && /::default(_[^:]*)?$/.test(state.urn);
}

/** Fills in what a registration leaves open from what the program is known to need. */
export function completeSource(source: PackageSource, defaults: readonly DefaultPlugin[]): PackageSource {
  const known = defaults.find(({ name }) => name === source.name);
  const downloadUrl = (source.downloadUrl || known?.downloadUrl)?.replace(/\/$/, "");
  const version = (source.version || known?.version)?.replace(/^v/, "");
  return { ...source, version: version || undefined, downloadUrl: downloadUrl || undefined };
}

/** The provider that a package's resources get when they name none. Its settings are the stack's config. */
export function defaultProvider(source: PackageSource, { project, stack, config }: DeploymentOptions): ResourceState {
  const name = packageName(source);
  refuseIfDisabled(name, config);
  const type = PROVIDER_TYPE_PREFIX + name;
  return {
    urn: createUrn(stack, project, undefined, type, defaultName(source)),
    type,
    custom: true,
    inputs: withSource(name === BUILT_IN_PACKAGE ? {} : packageConfig(name, config), source),
    outputs: {},
  };
}

/** Must be Pulumi's, or a stack that it deployed would get new providers. */
function defaultName({ version, downloadUrl, parameterization }: PackageSource): string {
  const [, release, pre, build] = /^([^-+]*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(
    parameterization?.version ?? version ?? "",
  )!;
  const versionParts = [release, pre, build].flatMap((part) => (part ? part.split(".") : []));
  const segments = (downloadUrl ?? "").split("/").filter(Boolean);
  const url = segments.map((segment) =>
    Buffer.from(segment)
      .toString("latin1")
      .replaceAll(/[^\w.-]/g, "_"),
  );
  return ["default", ...versionParts, ...(url.length > 0 ? [url.join("/")] : [])].join("_");
}

export function packageConfig(name: string, { values, secretKeys }: DeploymentConfig): PropertyMap {
  // A dynamic provider is the user's own code, and reads any key.
  const prefix = isDynamicPackage(name) ? "" : `${name}:`;
  const settings: Record<string, PropertyValue> = {};
  for (const [key, text] of Object.entries(values)) {
    const value = secretKeys.includes(key) ? makeSecret(text) : text;
    if (key.startsWith(prefix)) setProperty(settings, key.slice(prefix.length), value);
  }
  return settings;
}

function refuseIfDisabled(name: string, { values }: DeploymentConfig): void {
  const disabled = values[DISABLED_KEY] && name !== BUILT_IN_PACKAGE ? parseNames(values[DISABLED_KEY]) : [];
  if (!disabled.includes("*") && !disabled.includes(name)) return;
  throw new UserError(`The default provider of "${name}" is turned off by ${DISABLED_KEY}.`, {
    code: "engine/default-provider-disabled",
    fix: "Make a provider in the program, and pass it in the `provider` option.",
  });
}

function parseNames(text: string): string[] {
  try {
    return (JSON.parse(text) as string[]).map((name) => name.trim());
  } catch (cause) {
    throw new UserError(`The config value ${DISABLED_KEY} must be a list of package names.`, {
      code: "engine/bad-config",
      fix: `Set it like this: purlin config set --path '${DISABLED_KEY}[0]' aws`,
      cause,
    });
  }
}
