import { dirname, resolve } from "node:path";
import { checkName, isObject, PULUMI_VERSION } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { Field, SettingsFile } from "../settings/index.js";
import { readDeclarations } from "./declarations.js";
import { findProjectFile } from "./find.js";
import type { Project, ProjectPackage, ProjectPlugin, ProjectRuntime, RequiredPolicyPack } from "./model.js";

/** Other keys are allowed at the top, as in Pulumi. A slip in one of these would silently drop a safeguard. */
const GUARDED_KEYS = ["backend", "policyPacks", "stackConfigDir", "runtime"];

export function readRuntime(field: Field): ProjectRuntime | undefined {
  if (!field.isSet) return undefined;
  if (!isObject(field.value)) return { name: field.requiredText(), options: {} };
  field.map(["name", "options"]);
  return { name: field.get("name").requiredText(), options: field.get("options").map() };
}

function readPackage(field: Field): ProjectPackage {
  if (!isObject(field.value)) {
    const [, source = "", version] = /^(.[^@]*)(?:@(.*))?$/s.exec(field.requiredText()) ?? [];
    return { source, version, parameters: [], extra: {}, at: field.at };
  }
  const known = ["source", "version", "parameters", "extensions", "pluginDownloadURL"];
  // The provider gets both alike, and its schema tells whether the package extends it.
  const parameters = [...field.get("parameters").items(), ...field.get("extensions").items()];
  return {
    source: field.get("source").requiredText(),
    version: field.get("version").text(),
    parameters: parameters.map((parameter) => parameter.text() ?? ""),
    pluginDownloadURL: field.get("pluginDownloadURL").text(),
    extra: Object.fromEntries(Object.entries(field.value).filter(([key]) => !known.includes(key))),
    at: field.at,
  };
}

export function readPackages(field: Field): Map<string, ProjectPackage> {
  return new Map(field.entries().map(([key, entry]) => [key, readPackage(entry)]));
}

function readPlugins(list: Field, dir: string): ProjectPlugin[] {
  return list.items().map((field) => {
    field.map(["name", "version", "path"]);
    return {
      name: field.get("name").requiredText(),
      version: field.get("version").text(),
      path: resolve(dir, field.get("path").requiredText()),
    };
  });
}

function readPolicyPack(field: Field, dir: string): RequiredPolicyPack {
  if (!isObject(field.value)) return { path: resolve(dir, field.requiredText()), at: field.at };
  field.map(["path", "config"]);
  const path = resolve(dir, field.get("path").requiredText());
  const config = field.get("config");
  if (!config.isSet && "config" in field.value) throw config.error("is empty.", "Name a file, or remove the key.");
  if (!config.isSet) return { path, at: field.at };
  return { path, config: isObject(config.value) ? config.value : resolve(dir, config.requiredText()), at: field.at };
}

function checkRequiredVersion(field: Field): void {
  const range = field.text();
  if (range === undefined) return;
  const validRange = require("semver/ranges/valid") as typeof import("semver").validRange;
  const satisfies = require("semver/functions/satisfies") as typeof import("semver").satisfies;
  if (!validRange(range)) throw field.error("is not a version range.", 'Write it like ">=3.100.0".');
  if (!satisfies(PULUMI_VERSION, range)) {
    throw field.error(`asks for Pulumi ${range}, and this Purlin matches Pulumi ${PULUMI_VERSION}.`);
  }
}

export function loadProject(path: string): Project {
  const file = SettingsFile.read(resolve(path));
  if (!file.exists) throw new UserError(`There is no project file ${file.path}.`, { code: "project/not-found" });
  const dir = dirname(file.path);
  const top = new Field(file, "project/invalid");
  const name = checkName("project", top.get("name").requiredText(), top.get("name"));
  top.rejectSlips(GUARDED_KEYS);
  checkRequiredVersion(top.get("requiredPulumiVersion"));
  top.get("backend").map(["url"]);
  top.get("options").map(["refresh"]);
  const plugins = top.get("plugins");
  plugins.map(["providers", "languages", "analyzers"]);
  // `config` once named the folder of stack files.
  const config = top.get("config");
  const oldConfigDir = typeof config.value === "string" ? config.value : undefined;
  if (oldConfigDir && top.get("stackConfigDir").isSet) {
    throw config.error("names a folder, and so does `stackConfigDir`.", "Keep `stackConfigDir` only.");
  }
  const policyPacks = top.get("policyPacks").items();
  return {
    file: file.path,
    dir,
    name,
    runtime: readRuntime(top.get("runtime")),
    main: top.get("main").text(),
    description: top.get("description").text(),
    stackConfigDir: resolve(dir, top.get("stackConfigDir").text() ?? oldConfigDir ?? "."),
    backendUrl: top.get("backend").get("url").text(),
    alwaysRefresh: top.get("options").get("refresh").oneOf(["always"]) === "always",
    config: oldConfigDir === undefined ? readDeclarations(config, name) : new Map(),
    packages: readPackages(top.get("packages")),
    plugins: {
      providers: readPlugins(plugins.get("providers"), dir),
      languages: readPlugins(plugins.get("languages"), dir),
      analyzers: readPlugins(plugins.get("analyzers"), dir),
    },
    policyPacks: policyPacks.map((field) => readPolicyPack(field, dir)),
  };
}

/** The project of this folder or the nearest one above it. */
export function findProject(start: string): Project {
  const file = findProjectFile(start);
  if (file) return loadProject(file);
  throw new UserError(`There is no Pulumi.yaml in ${resolve(start)} or any folder above it.`, {
    code: "project/not-found",
    fix: "Go to a project's folder, or make a project with `purlin new`.",
  });
}
