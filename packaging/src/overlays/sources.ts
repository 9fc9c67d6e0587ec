// The files of an overlay, and where each goes in the package.
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { refusePrivateFile } from "../carried/private-files.js";
import { UserError } from "../error-codes.js";
import { FILE_LIST } from "../packages/file-list.js";
import { statsOf } from "../packages/paths.js";
import type { PackageFiles } from "../packages/source.js";

export interface OverlayFile {
  readonly source: string;
  /** In the package, with the source's extension. */
  readonly path: string;
  /** The path that it is imported by, if it is compiled. */
  readonly module: string | undefined;
  /** Whether the index of its folder exports it. */
  readonly isExported: boolean;
}

const PASSED_OVER = /^(\..*|node_modules|__tests__|.*\.(test|spec)\.ts|package(-lock)?\.json|tsconfig.*\.json)$/;
const OTHER_CODE = /\.([cm]ts|[cm]?jsx?|tsx)$/;
const RESERVED_FOLDER = /^_(provider|types)\//;

function pathsUnder(root: string, inner = ""): string[] {
  const names = readdirSync(join(root, inner)).filter((name) => !PASSED_OVER.test(name));
  return names.sort().flatMap((name) => {
    const path = posix.join(inner, name);
    if (!statsOf(join(root, path))?.isDirectory()) return [path];
    return existsSync(join(root, path, FILE_LIST)) ? [] : pathsUnder(root, path);
  });
}

function toOverlayFile(folder: string, given: string): OverlayFile {
  // The generated index stays, and exports this one like any other file.
  const path = given.replace(/(^|\/)index\.ts$/, "$1index.overlay.ts");
  const module = /(?<!\.d)\.ts$/.test(path) ? path.slice(0, -".ts".length) : undefined;
  return { source: join(folder, given), path, module, isExported: module !== undefined && !/(^|\/)_/.test(path) };
}

function checkFits({ source, path, module }: OverlayFile, taken: ReadonlySet<string>): void {
  if (OTHER_CODE.test(path)) {
    const fix = "Write it as a .ts file, or move it out of the folder.";
    throw new UserError("An overlay is written in TypeScript.", {
      code: "overlay/type-error",
      at: { file: source },
      fix,
    });
  }
  const paths = module ? [`${module}.js`, `${module}.d.ts`, `${module}/index.js`] : [path];
  // Some disks ignore case.
  if (!RESERVED_FOLDER.test(path) && !paths.some((wanted) => taken.has(wanted.toLowerCase()))) return;
  throw new UserError("The package has a generated file or folder of this name.", {
    code: "overlay/clash",
    at: { file: source },
    fix: 'Rename the file. To write a resource or a function by hand, mark it "isOverlay" in the schema.',
  });
}

export function overlayFiles(folder: string, generated: PackageFiles): OverlayFile[] {
  const paths = statsOf(folder)?.isDirectory() ? pathsUnder(folder) : [];
  const files = paths.filter((path) => !/^readme\.md$/i.test(path)).map((path) => toOverlayFile(folder, path));
  const taken = new Set([...generated.keys()].map((path) => path.toLowerCase()));
  for (const file of files) checkFits(file, taken);
  for (const { path, source } of files) refusePrivateFile(path, source, "Move it out of the overlay.");
  if (files.some(({ module }) => module)) return files;
  throw new UserError("The overlay must be a folder with TypeScript files.", {
    code: "overlay/empty",
    at: { file: folder },
    fix: "Lay it out like the package: s3/helpers.ts is exported from the module s3.",
  });
}
