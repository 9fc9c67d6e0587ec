import { join, sep } from "node:path";
import { packageAt } from "../manifest.js";
import { Module } from "./node-internals.js";

const SDK_SPECIFIER = /^(purlin|@pulumi\/pulumi)(\/.*)?$/;
const PUBLISHED_INDEX = `${sep}${join("@pulumi", "pulumi", "index.js")}`;

/** The modules of a copy of Purlin, by the subpath that it exports them under. */
export function exportedFiles(sdkRoot: string): Map<string, string> {
  const exports = packageAt(sdkRoot)?.manifest.exports as Record<string, string | { default: string }>;
  const targets = Object.entries(exports).map(([subpath, target]): [string, string] => [
    subpath,
    join(sdkRoot, typeof target === "string" ? target : target.default),
  ]);
  return new Map(targets.filter(([, file]) => file.endsWith(".js")));
}

/** Makes one copy of Purlin serve every import of `purlin` and `@pulumi/pulumi`, whichever package it is in. */
export function aliasSdk(sdkRoot: string): void {
  const files = exportedFiles(sdkRoot);
  const resolve = Module._resolveFilename;
  Module._resolveFilename = (request, ...rest) => {
    const match = SDK_SPECIFIER.exec(request);
    const subpath = match && `.${match[2] ?? ""}`.replace(/(\/index)?(\.js)?\/?$/, "");
    return (subpath && files.get(subpath)) || resolve.call(Module, request, ...rest);
  };

  // An installed ES module finds the published SDK without `require`, but its file still loads through here.
  const load = Module._extensions[".js"]!;
  Module._extensions[".js"] = (module, file) => {
    if (file.endsWith(PUBLISHED_INDEX)) module.exports = require(files.get(".")!);
    else load(module, file);
  };
}
