// `gen-sdk --language go`, in a repository whose go.mod is its maintainer's.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import gte from "semver/functions/gte.js";
import valid from "semver/functions/valid.js";
import type { PackageFiles } from "../packages/source.js";
import { GoMod } from "./go-mod.js";

function meets(present: GoMod, generated: GoMod): boolean {
  const { requirements } = present;
  const isMet = ([module, wanted]: [string, string | undefined]): boolean => {
    const version = valid(requirements.get(module));
    return version !== null && gte(version, wanted!);
  };
  return present.module === generated.module && [...generated.requirements].every(isMet);
}

/** A go.mod that `go mod tidy` has completed stays. None is written below one that holds the package already. */
export function respectingOwnModule(folder: string, files: PackageFiles, log: (message: string) => void): PackageFiles {
  const [file, outerFile] = [join(folder, "go.mod"), join(dirname(folder), "go.mod")];
  const generated = new GoMod(String(files.get("go.mod")!.content));
  const outerModule = generated.module!.replace(/\/go$/, "");
  if (GoMod.read(outerFile)?.module === outerModule) return new Map([...files].filter(([path]) => path !== "go.mod"));
  if (/\/v\d+\/go$/.test(generated.module!)) {
    log(`To publish the Go package, run \`go mod init ${outerModule}\` in ${dirname(folder)}, and generate it again.`);
  }
  const present = GoMod.read(file);
  return present && meets(present, generated)
    ? new Map([...files, ["go.mod", { content: readFileSync(file) }]])
    : files;
}
