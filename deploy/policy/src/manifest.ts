import { existsSync } from "node:fs";
import { join } from "node:path";
import { Field, SettingsFile } from "@purlin/project";
import { type SourceLocation } from "@purlin/support";
import { UserError } from "./error-codes.js";

const FILE_NAMES = ["PulumiPolicy.yaml", "PulumiPolicy.yml"];

/** What a pack's `PulumiPolicy.yaml` says. */
export interface PackManifest {
  readonly folder: string;
  readonly name: string | undefined;
  readonly version: string | undefined;
  readonly runtime: string;
  readonly runtimeAt: SourceLocation;
  readonly options: Readonly<Record<string, unknown>>;
  readonly main: string | undefined;
}

/** `at` is where the folder was named, if in a file. */
export function readManifest(folder: string, at?: SourceLocation): PackManifest {
  const path = FILE_NAMES.map((name) => join(folder, name)).find((candidate) => existsSync(candidate));
  if (!path) {
    const problem = existsSync(folder) ? "has no PulumiPolicy.yaml" : "does not exist";
    throw new UserError(`The policy pack ${folder} ${problem}.`, {
      code: "policy/not-found",
      at,
      fix: "Name a folder whose PulumiPolicy.yaml has `runtime: nodejs` or `runtime: opa`.",
    });
  }
  const root = new Field(SettingsFile.read(path), "policy/invalid-manifest");
  const runtime = root.get("runtime");
  const isDetailed = typeof runtime.value === "object";
  const inputFormat = root.get("inputFormat");
  if (inputFormat.isSet)
    throw inputFormat.error("is not supported.", "Write the rules on the resource's own properties.");
  return {
    folder,
    name: root.get("name").text(),
    version: root.get("version").text(),
    runtime: (isDetailed ? runtime.get("name") : runtime).requiredText(),
    runtimeAt: runtime.at,
    options: isDetailed ? runtime.get("options").map() : {},
    main: root.get("main").text(),
  };
}
