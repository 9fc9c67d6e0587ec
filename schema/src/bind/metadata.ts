import { Path, quote } from "../diagnostics.js";
import type { NodeOptionsSpec, PackageSpec } from "../spec.js";
import { isVersion } from "../version.js";
import type { Report } from "./context.js";
import { isSafeModule, LONGEST_MODULE } from "./tokens.js";

const PACKAGE_NAME = /^[a-zA-Z][\w-]*$/;
const NAMESPACE = /^[a-z][a-z\d]*(-[a-z\d]+)*$/;
/** The one SDK that is not a package of its own. */
export const SYSTEM_MODULE = "purlin/system";

const NPM_NAME = /^(@[\w~-][\w.~-]*\/)?[a-zA-Z\d~][\w.~-]*$/;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

function checkName(name: string | undefined, holder: Path, report: Report): void {
  if (name === undefined) {
    report("schema/missing-key", holder, 'The package has no "name".', 'Add one, such as "name": "my-package".');
  } else if (!PACKAGE_NAME.test(name)) {
    const fix = 'Start it with a letter, and go on with letters, digits, "-" and "_".';
    report("schema/invalid-name", holder.to("name"), `${quote(name)} is not a valid package name.`, fix);
  }
}

function checkVersion(version: string | undefined, holder: Path, report: Report): void {
  if (version !== undefined && isVersion(version)) return;
  const message = version ? `The version ${quote(version)} is not a semantic version.` : 'There is no "version".';
  report("schema/invalid-version", holder.to("version"), message, 'Write it as "1.2.3" or "1.2.3-beta.1".');
}

function checkParameterization(spec: PackageSpec, report: Report): void {
  for (const key of ["parameterization", "extensionParameterization"] as const) {
    const { baseProvider, parameter = "" } = spec[key] ?? {};
    if (!spec[key]) continue;
    const at = Path.root.to(key);
    checkName(baseProvider?.name, at.to("baseProvider"), report);
    checkVersion(baseProvider?.version, at.to("baseProvider"), report);
    if (!BASE64.test(parameter) || parameter.length % 4 !== 0) {
      report("schema/invalid-parameterization", at.to("parameter"), '"parameter" is not base64.', "Encode its bytes.");
    }
  }
  const other = (["parameterization", "provider"] as const).find((key) => Object.keys(spec[key] ?? {}).length > 0);
  if (spec.extensionParameterization && other) {
    const message = `A package with an "extensionParameterization" cannot have a "${other}".`;
    report("schema/invalid-parameterization", Path.root.to(other), message, "Remove one of them.");
  }
}

function checkNodeOptions(options: NodeOptionsSpec, report: Report): void {
  const at = Path.root.to("language").to("nodejs");
  const checkNpmName = (name: string, where: Path): void => {
    if (NPM_NAME.test(name)) return;
    report(
      "schema/invalid-name",
      where,
      `${quote(name)} is not a valid npm package name.`,
      'Write "name" or "@scope/name".',
    );
  };
  if (options.packageName) checkNpmName(options.packageName, at.to("packageName"));
  for (const [provider, name] of Object.entries(options.providerNameToModuleName ?? {})) {
    if (name !== SYSTEM_MODULE) checkNpmName(name, at.to("providerNameToModuleName").to(provider));
  }
  for (const [module, folder] of Object.entries(options.moduleToPackage ?? {})) {
    if (folder.length <= LONGEST_MODULE && isSafeModule(folder)) continue;
    const fix = 'Use a relative path with no "..", such as "apps/v1".';
    report("schema/invalid-name", at.to("moduleToPackage").to(module), `${quote(folder)} is not a valid module.`, fix);
  }
}

export function checkMetadata(spec: PackageSpec, report: Report): void {
  checkName(spec.name, Path.root, report);
  if (spec.name === "pulumi" || spec.name === "input") {
    report(
      "schema/invalid-name",
      Path.root.to("name"),
      `The package name "${spec.name}" is reserved.`,
      "Choose another.",
    );
  }
  if (spec.version) checkVersion(spec.version, Path.root, report);
  if (spec.namespace && !NAMESPACE.test(spec.namespace)) {
    const message = `${quote(spec.namespace)} is not a valid namespace.`;
    report("schema/invalid-name", Path.root.to("namespace"), message, 'Use lower-case words joined by "-".');
  }
  spec.dependencies?.forEach(({ name, version }, index) => {
    const at = Path.root.to("dependencies").to(index);
    checkName(name, at, report);
    if (version) checkVersion(version, at, report);
  });
  checkParameterization(spec, report);
  checkNodeOptions(spec.language?.nodejs ?? {}, report);
}
