// The plugins and packages that a program needs, in the Pulumi CLI's terms.
import type { PackageDependencyInit, ParameterizationInit } from "@purlin/protocol/messages";
import { locateProgram } from "../location.js";
import type { PackageParameter } from "../manifest.js";
import { requiredPackages, requiredPlugins } from "../node/packages.js";
import { enterPlugAndPlay } from "../plug-and-play.js";
import type { ProgramSpec, RequiredPlugin } from "../types.js";

function enterProgram(spec: ProgramSpec): string {
  const { programDir } = locateProgram(spec);
  enterPlugAndPlay(programDir);
  return programDir;
}

function describePlugin({ name, version, downloadUrl }: RequiredPlugin): PackageDependencyInit {
  return { name, kind: "resource", version, server: downloadUrl };
}

function describeParameter({ name, version, value = "" }: PackageParameter): ParameterizationInit {
  return { name, version, value: Buffer.from(value, "base64") };
}

export function pluginsOf(spec: ProgramSpec): PackageDependencyInit[] {
  return requiredPlugins(enterProgram(spec)).map(describePlugin);
}

export function packagesOf(spec: ProgramSpec): PackageDependencyInit[] {
  return requiredPackages(enterProgram(spec)).map(({ plugin, parameterization, extension }) => ({
    ...describePlugin(plugin),
    parameterization: parameterization && describeParameter(parameterization),
    extension: extension && describeParameter(extension),
  }));
}
