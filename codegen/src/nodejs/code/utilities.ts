// The files that every resource and function of a package share.
import { foreignMembers } from "../../analysis/references.js";
import { parameterizationOf } from "../../analysis/version.js";
import type { GeneratedFiles } from "../../target.js";
import { Writer } from "../../text/writer.js";
import { foreignNpmName } from "../layout/foreign.js";
import type { PackageLayout } from "../layout/index.js";
import type { PackageSettings } from "../runtime/definitions.js";
import { TYPESCRIPT } from "../syntax.js";
import { CodeFile } from "./file.js";
import { RUNTIME } from "./runtime.built.js";
import type { Shapes } from "./shapes.js";

export interface Release {
  readonly version: string | undefined;
  readonly hasManifest: boolean;
}

function resourcePackages({ model }: PackageLayout): string[] | undefined {
  const resources = foreignMembers(model).filter(({ section }) => section !== "types");
  const names = new Set(resources.map((member) => foreignNpmName(member, model)));
  return names.size > 0 ? [...names].sort() : undefined;
}

function parameterization({ model }: PackageLayout, version: string | undefined): PackageSettings["parameterization"] {
  const { spec } = model;
  const given = parameterizationOf(model);
  if (!given) return undefined;
  return {
    baseProviderName: given.baseProvider.name,
    baseProviderVersion: given.baseProvider.version,
    baseProviderDownloadUrl: spec.pluginDownloadURL ?? "",
    packageName: model.name,
    packageVersion: version,
    base64Parameter: given.parameter ?? "",
    extension: spec.parameterization ? undefined : true,
  };
}

function utilitiesCode(layout: PackageLayout, { version, hasManifest }: Release): string {
  // A parameterized package names its plugin by its parameter, whatever its own version is.
  const readsVersion = hasManifest && !parameterizationOf(layout.model);
  const settings: PackageSettings = {
    name: layout.model.name,
    version: readsVersion ? undefined : version,
    pluginDownloadURL: layout.model.spec.pluginDownloadURL || undefined,
    parameterization: parameterization(layout, version),
    resourcePackages: resourcePackages(layout),
  };
  const file = new CodeFile("utilities");
  file.importAs(layout.runtime, "pulumi");
  file.paragraph(`const settings = ${file.literal(settings)};`);
  if (readsVersion) {
    file.line("// A release tool may stamp the version after this file was generated.");
    file.line('settings.version = require("./package.json").version.replace(/^v/, "");');
    if (!version) file.line('if (settings.version === "0.0.0") settings.version = undefined;');
  }
  file.paragraph("let shapes;");
  file.line(`const loadShapes = () => (shapes ??= ${file.lazyRequire("_shapes")}.shapes);`);
  file.gap();
  file.insert(RUNTIME);
  const schemaPath = "`${__dirname}/schema.json`";
  file.paragraph(`registerResources(${file.lazyRequire("_resources")}.resources, ${schemaPath});`);
  return file.text();
}

function utilitiesDeclarations({ version }: Release): string {
  const file = new Writer(TYPESCRIPT);
  file.gap();
  file.doc({ description: "The first of these environment variables that is set and not empty." });
  file.line("export declare function getEnv(...names: string[]): string | undefined;");
  file.line("export declare function getEnvBoolean(...names: string[]): boolean | undefined;");
  file.line("export declare function getEnvNumber(...names: string[]): number | undefined;");
  file.line(`export declare function getVersion(): ${version ? "string" : "string | undefined"};`);
  return file.text();
}

function resourceTable({ resources }: PackageLayout): string {
  const file = new CodeFile("_resources");
  const writeRows = (): void => {
    for (const { resource, path, name } of resources.values()) {
      file.line(`[${file.literal(resource.token)}, () => ${file.lazyRequire(path)}.${name}],`);
    }
  };
  file.gap();
  file.block("exports.resources = [", writeRows, "];");
  return file.text();
}

function shapeTable(shapes: Shapes): string {
  const file = new CodeFile("_shapes");
  file.paragraph(`exports.shapes = ${file.literal(shapes.table())};`);
  return file.text();
}

/** Call it last: only then is it known which shapes are used. */
export function addUtilities(files: GeneratedFiles, layout: PackageLayout, shapes: Shapes, release: Release): void {
  files.set("utilities.js", utilitiesCode(layout, release));
  files.set("utilities.d.ts", utilitiesDeclarations(release));
  files.set("_resources.js", resourceTable(layout));
  files.set("_shapes.js", shapeTable(shapes));
}
