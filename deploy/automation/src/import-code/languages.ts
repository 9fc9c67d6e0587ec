// How the code of imported resources is printed and saved, by the project's language.
import { LANGUAGES, type Language, type Target } from "@purlin/codegen";
import { formatCode } from "@purlin/packaging";
import { sdkLanguageOf } from "@purlin/packaging/added";
import type { Project } from "@purlin/project";
import { UserError } from "../error-codes.js";
import { GO_FILES } from "./go-files.js";
import { TYPESCRIPT_FILES, type ProgramFiles } from "./out-file.js";
import { PYTHON_FILES } from "./python-files.js";

interface ProgramLanguage {
  /** For a target that leaves the layout to a formatter. */
  readonly format?: (code: string) => Promise<string>;
  readonly files: ProgramFiles;
}

const PROGRAM_LANGUAGES: { readonly [Name in Language]?: ProgramLanguage } = {
  nodejs: { format: (code) => formatCode(code, { printWidth: 100 }), files: TYPESCRIPT_FILES },
  python: { files: PYTHON_FILES },
  go: { files: GO_FILES },
};

export function programLanguageOf(project: Project): ProgramLanguage & { readonly loadTarget: () => Promise<Target> } {
  const language = project.runtime ? sdkLanguageOf({ runtime: project.runtime }) : "nodejs";
  const row = language && PROGRAM_LANGUAGES[language];
  if (row) return { ...row, loadTarget: LANGUAGES[language] };
  throw new UserError(`Purlin prints no code for the runtime ${project.runtime?.name}.`, {
    code: "import/invalid",
    at: { file: project.file },
    fix: "Nothing was imported. Pass --generate-code=false, and declare the resources yourself.",
  });
}
