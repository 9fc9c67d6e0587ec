// _release.py: the facts about one release that the runtime needs.
import { foreignMembers } from "../../analysis/references.js";
import { parameterizationOf } from "../../analysis/version.js";
import { defaultPackageName, distributionName, importName, type PackageLayout } from "../layout/index.js";
import { HEADER, scalar } from "../syntax.js";
import { dictionary } from "./file.js";

export function releaseFile({ model }: PackageLayout, version: string | undefined): string {
  const served = parameterizationOf(model);
  const parameterization = served && { ...served.baseProvider, parameter: served.parameter ?? "" };
  const entries = Object.entries(parameterization ?? {}).map(([key, value]) => [key, scalar(value)] as const);
  const resources = foreignMembers(model).filter(({ section }) => section === "resources");
  const packages = resources.map(({ package: name, definition }) => {
    return definition ? importName(definition.model) : defaultPackageName(name);
  });
  return [
    HEADER,
    "from __future__ import annotations",
    "",
    `NAME = ${scalar(model.name)}`,
    `VERSION: str | None = ${scalar(version)}`,
    `DISTRIBUTION = ${scalar(distributionName(model))}`,
    `DOWNLOAD_URL: str | None = ${scalar(model.spec.pluginDownloadURL || undefined)}`,
    `PARAMETERIZATION: dict[str, str] | None = ${parameterization ? dictionary(entries) : "None"}`,
    `IS_EXTENSION = ${scalar(model.spec.extensionParameterization !== undefined)}`,
    `RESOURCE_PACKAGES: list[str] = [${[...new Set(packages)].sort().map(scalar).join(", ")}]`,
    "",
  ].join("\n");
}
