import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { ancestors } from "./paths.js";
import { UserError } from "./error-codes.js";
import { VERSION } from "./version.built.js";

/** The Pulumi release whose protocol, formats and API we match. */
export const PULUMI_VERSION = "3.280.0";

const LANDMARK = "dist/entries/src/host-v1.js";

/** A bundle holds our code but none of our other files. Those come from a package of the same version. */
function installedNear(folder: string): string | undefined {
  const candidates = ancestors(folder).flatMap((parent) =>
    ["purlin", "@pulumi/pulumi"].map((name) => join(parent, "node_modules", name)),
  );
  const versionAt = (root: string): unknown =>
    (JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { version?: unknown }).version;
  const found = candidates.find((root) => existsSync(join(root, LANDMARK)) && versionAt(root) === VERSION);
  return found && realpathSync(found);
}

// A bundle in the form of an ES module has no `__dirname`.
const ownFolder = typeof __dirname === "string" ? __dirname : process.cwd();
let packageRoot = ancestors(ownFolder).find((folder) => existsSync(join(folder, LANDMARK))) ?? installedNear(ownFolder);

/** A path inside the installed package. In a bundle it exists only once `requirePackageFiles` has passed. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot ?? join(ownFolder, "node_modules", "purlin"), ...parts);
}

/** The project has no public address, so this names the page that ships with it. */
export function howToReportBugs(): string {
  return `To report it, follow ${packagePath("docs", "reporting-bugs.md")}`;
}

/** `purpose` starts a sentence, such as "Running a program from its folder". */
export function requirePackageFiles(purpose: string, projectDir: string): void {
  packageRoot ??= installedNear(projectDir);
  if (packageRoot) return;
  throw new UserError(`${purpose} needs files of Purlin that a bundle does not hold.`, {
    code: "package/missing-tool",
    fix: `Install Purlin ${VERSION} beside the bundle or in ${projectDir}, or mark it as external in the bundler.`,
  });
}

export function packageVersion(): string {
  return VERSION;
}
