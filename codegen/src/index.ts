// A bound schema in, the files of an SDK or of its docs out. Nothing here touches a disk.
import type { DocsTarget } from "./docs/index.js";
import { LANGUAGES } from "./languages.js";

export { foreignMembers } from "./analysis/references.js";
export { secretPathFinder } from "./analysis/secret-paths.js";
export { selectModules } from "./analysis/selection.js";
export { LANGUAGES, type Language } from "./languages.js";
export { RUNTIMES } from "./nodejs/options.js";
export type { NodeOptions, Runtime } from "./nodejs/options.js";
export { Identifiers } from "./nodejs/program/identifiers.js";
export type * from "./program.js";
export type { Distribution } from "./python/distribution.js";
export { normalName } from "./python/release-names.js";
export type { GeneratedFiles, GenerateOptions, PublicNames, Target } from "./target.js";

/** A command loads only the targets that it uses. */
export const TARGETS = {
  ...LANGUAGES,
  async docs(): Promise<DocsTarget> {
    const languages = await Promise.all(Object.values(LANGUAGES).map((load) => load()));
    return (await import("./docs/index.js")).docsTarget(languages);
  },
};
