// `import --from terraform`: reads the state, finds its providers, has them read the objects, and writes the code.
import { LANGUAGES } from "@purlin/codegen";
import type { ImportSpec } from "@purlin/engine";
import { asAddedTo, sdkLanguageOf } from "@purlin/packaging/added";
import type { Project } from "@purlin/project";
import { listConfig } from "../../config/index.js";
import { UserError } from "../../error-codes.js";
import type { StackSession } from "../../workspace/index.js";
import { BAD_IMPORT } from "../document.js";
import { outFileText } from "../out-file.js";
import { saveSecrets } from "../program-code.js";
import { classesOf } from "../schemas.js";
import { Adoption } from "./adoption.js";
import { aliasSettings } from "./alias-settings.js";
import { fittedCode } from "./code.js";
import { layOut } from "./layout.js";
import { findPackages } from "./packages.js";
import { ProjectChanges } from "./project-changes.js";
import { readTerraformState, type Omission } from "./state-file.js";
import { outputsSpec, survey, type RunSettings, type Subject, type Survey } from "./survey.js";

export interface TerraformImportOptions extends RunSettings {
  readonly protect?: boolean;
  readonly generateCode?: boolean;
  /** The file that the code is meant for. */
  readonly out?: string;
}

export interface TerraformImport {
  /** For the `imports` of an operation. They hold what was read, so that it reads nothing. */
  readonly specs: readonly ImportSpec[];
  readonly code: string | undefined;
  readonly leftOut: readonly Omission[];
  readonly warnings: readonly string[];
  /** Adds the packages, and saves the secrets that the code reads. Gives what undoes that, as a failure here does. */
  changeProject(): Promise<() => Promise<void>>;
}

const GONE = "Its provider does not find it. If it exists, correct the provider's settings and import again.";

function requireTypeScript({ runtime, file }: Project): void {
  if (!runtime || sdkLanguageOf({ runtime }) === "nodejs") return;
  throw new UserError(`--from terraform prints TypeScript, and the project's runtime is ${runtime.name}.`, {
    code: BAD_IMPORT,
    at: { file },
    fix: "Nothing was imported. Pass --generate-code=false, and declare the resources yourself.",
  });
}

function nothingToImport(file: string, leftOut: readonly Omission[]): UserError {
  const lines = leftOut.map(({ address, reason }) => `\n${address}: ${reason}`);
  return new UserError(`The state has nothing to import.${lines.join("")}`, {
    code: BAD_IMPORT,
    at: { file },
    fix: "Nothing was changed. Check that it is the state of the right workspace.",
  });
}

function warningsOf({ entries, aliases }: Subject, { found, warnings }: Survey): string[] {
  const tainted = entries.filter(({ urn, object }) => object.saved.tainted && found.has(urn));
  const borrowers = entries.flatMap(({ needs }) => needs.filter(({ urn }) => aliases.get(urn)?.isBorrowed));
  return [
    ...tainted.map(({ object }) => `${object.address} is tainted, so the next update replaces it, as Terraform would.`),
    ...Array.from(new Set(borrowers), ({ spec }) => {
      return `The config has no ${spec.settingsFrom}:NAME, so that provider has the settings of the default one.`;
    }),
    ...warnings,
  ];
}

/** Changes neither the stack nor the project. `protect` is true by default, as for any import. */
export async function prepareTerraformImport(
  session: StackSession,
  file: string,
  { protect = true, generateCode = true, out, ...settings }: TerraformImportOptions,
): Promise<TerraformImport> {
  const { workspace, project, ref } = session;
  if (generateCode) requireTypeScript(project);
  const state = readTerraformState(workspace.cwd, file);
  if (state.objects.length === 0) throw nothingToImport(file, state.leftOut);
  const packages = await findPackages(workspace, state);
  const entries = layOut(state.objects, packages, { stack: ref.name, project: project.name, protect });
  const config = (await listConfig(session)).entries;
  const subject = { state, entries, aliases: aliasSettings(entries, packages, Object.keys(config)) };
  const surveyed = await survey(session, subject, settings);
  const gone = entries.filter(({ urn }) => !surveyed.found.has(urn));
  const leftOut = [...gone.map(({ object }) => ({ address: object.address, reason: GONE })), ...state.leftOut];
  if (gone.length === entries.length) throw nothingToImport(file, leftOut);

  const target = await LANGUAGES.nodejs();
  const models = await Promise.all(Array.from(packages.values(), ({ model }) => asAddedTo(project, model)));
  const types = new Set(Array.from(surveyed.found.values(), ({ type }) => type));
  const classes = new Map(models.flatMap((model) => classesOf(model, target)).filter(([type]) => types.has(type)));
  const adoption = new Adoption({ ...subject, ...surveyed, classes, config });
  const presentText = out === undefined ? "" : outFileText(workspace.cwd, out);
  const code = generateCode ? await fittedCode(session, adoption, { target, classes, presentText }) : undefined;
  const clashes = code?.clashingOutputs ?? [];
  leftOut.push(...clashes.map((name) => ({ address: `output.${name}`, reason: `${out} exports that name already.` })));
  const outputs = Object.entries(surveyed.outputs).filter(([name]) => !clashes.includes(name));

  return {
    specs: [...adoption.specs, outputsSpec(Object.fromEntries(outputs))],
    code: code?.code,
    leftOut,
    warnings: warningsOf(subject, surveyed),
    async changeProject() {
      const changes = await ProjectChanges.begin(session);
      try {
        for (const each of packages.values()) await changes.add(each);
        if (code) await saveSecrets(session, code);
      } catch (error) {
        await changes.undo();
        throw error;
      }
      return () => changes.undo();
    },
  };
}
