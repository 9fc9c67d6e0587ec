// The files that every resource and function of a package share.
import { UserError } from "../error-codes.js";
import type { PackageLayout } from "../layout/index.js";
import { HEADER, type GeneratedFiles } from "../options.js";
import type { PackageSettings } from "../runtime/definitions.js";
import { literal } from "../text/literal.js";
import { stringLiteral } from "../text/names.js";
import { codeFile, requireOf } from "./file.js";
import { RUNTIME } from "./runtime.built.js";
import type { Shapes } from "./shapes.js";

const DECLARATIONS = `${HEADER}
/** The first of these environment variables that is set and not empty. */
export declare function getEnv(...names: string[]): string | undefined;
export declare function getEnvBoolean(...names: string[]): boolean | undefined;
export declare function getEnvNumber(...names: string[]): number | undefined;
`;

function parameterization({ model }: PackageLayout, version: string | undefined): PackageSettings["parameterization"] {
  const { spec } = model;
  const given = spec.parameterization ?? spec.extensionParameterization;
  if (!given) return undefined;
  if (!version) {
    throw new UserError(`The parameterized package "${model.name}" has no version.`, {
      code: "codegen/no-version",
      fix: 'Pass --version, or put a "version" in the schema.',
    });
  }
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

function utilitiesCode(layout: PackageLayout, version: string | undefined): string {
  const settings: PackageSettings = {
    name: layout.model.name,
    version,
    pluginDownloadURL: layout.model.spec.pluginDownloadURL || undefined,
    parameterization: parameterization(layout, version),
  };
  return codeFile([
    `const pulumi = require("${layout.runtime}");\n`,
    `const settings = ${literal(settings)};\n`,
    `let shapes;\nconst loadShapes = () => (shapes ??= require("./_shapes").shapes);\n`,
    RUNTIME,
    'registerResources(require("./_resources").resources, `${__dirname}/schema.json`);\n',
  ]);
}

function resourceTable({ resources }: PackageLayout): string {
  const rows = Array.from(resources.values(), ({ resource, path, name }) => {
    return `  [${stringLiteral(resource.token)}, () => ${requireOf("_resources", path)}.${name}],\n`;
  });
  return codeFile([`exports.resources = [\n${rows.join("")}];\n`]);
}

/** Call it last: only then is it known which shapes are used. */
export function addUtilities(files: GeneratedFiles, layout: PackageLayout, shapes: Shapes, version?: string): void {
  const versionType = version ? "string" : "undefined";
  files.set("utilities.js", utilitiesCode(layout, version));
  files.set("utilities.d.ts", `${DECLARATIONS}export declare function getVersion(): ${versionType};\n`);
  files.set("_resources.js", resourceTable(layout));
  files.set("_shapes.js", codeFile([`exports.shapes = ${literal(shapes.table())};\n`]));
}
