import { UserError } from "./error-codes.js";
import type { PluginKind, PluginSpec } from "./types.js";

const PLUGIN_NAME = /^[a-zA-Z0-9][\w.-]*$/;
const VERSION = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?((?:-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?)$/;

/** `1.2.0` for `v1.2`. */
export function normalVersion(text: string): string | undefined {
  const match = VERSION.exec(text.trim());
  if (!match) return undefined;
  const [, major, minor = 0, patch = 0, suffix] = match;
  return `${Number(major)}.${Number(minor)}.${Number(patch)}${suffix}`;
}

/** Build metadata, after a `+`, does not count. */
export function sameVersion(left: string, right: string): boolean {
  return normalVersion(left)?.split("+")[0] === normalVersion(right)?.split("+")[0];
}

/** Names and versions come from programs and state, and end up in paths and URLs. */
export function checkSpec(spec: PluginSpec): PluginSpec {
  if (!PLUGIN_NAME.test(spec.name)) {
    throw new UserError(`${JSON.stringify(spec.name)} is not a valid plugin name.`, {
      code: "plugin/bad-name",
      fix: "A name has letters, digits, dots, dashes and underscores, as in azure-native.",
    });
  }
  const version = spec.version ? normalVersion(spec.version) : undefined;
  if (spec.version && !version) {
    throw new UserError(`${JSON.stringify(spec.version)} is not a valid version of the plugin ${spec.name}.`, {
      code: "plugin/bad-version",
      fix: "Give an exact version, such as 4.16.0.",
    });
  }
  return { ...spec, version };
}

export function executableName(kind: PluginKind, name: string): string {
  return `pulumi-${kind}-${name}`;
}

/** Such as `resource plugin aws v7.0.0`. */
export function pluginLabel(kind: PluginKind, { name, version }: PluginSpec): string {
  return version ? `${kind} plugin ${name} v${version}` : `${kind} plugin ${name}`;
}

export function installCommand(kind: PluginKind, { name, version }: PluginSpec): string {
  return ["purlin plugin install", kind, name, version].filter(Boolean).join(" ");
}
