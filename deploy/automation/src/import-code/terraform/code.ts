// Prints an adoption so that it fits the project: no name and no config key that means something else there.
import type { Program, Target } from "@purlin/codegen";
import { listConfig } from "../../config/index.js";
import type { StackSession } from "../../workspace/index.js";
import { programLanguageOf } from "../languages.js";
import { runtimeNameOf, secretConfigText, writeProgram, type ImportCode } from "../program-code.js";
import type { Adoption } from "./adoption.js";
import { PresentCode } from "./present-code.js";

export interface FittedCode extends ImportCode {
  /** The outputs that it leaves out, since the file exports something else by that name. */
  readonly clashingOutputs: readonly string[];
}

interface Printing extends Pick<Program, "classes"> {
  readonly target: Target;
  /** Of the file that gets the code. */
  readonly presentText: string;
}

async function projectValues(session: StackSession): Promise<Map<string, string | undefined>> {
  const prefix = `${session.project.name}:`;
  const entries = Object.entries((await listConfig(session, { showSecrets: true })).entries);
  const own = entries.filter(([key]) => key.startsWith(prefix));
  return new Map(own.map(([key, { value }]) => [key.slice(prefix.length), value]));
}

/** Only what clashes is renamed, so a second import of a state gives the same names, and adds only what is new. */
export async function fittedCode(session: StackSession, adoption: Adoption, printing: Printing): Promise<FittedCode> {
  const { resources, sources, values } = adoption;
  const { target, classes, presentText } = printing;
  const [config, present] = [await projectValues(session), new PresentCode(presentText)];
  const [takenNames, takenConfigKeys] = [new Set<string>(), new Set<string>()];
  const common = { resources, sources, classes, variables: new Map(), runtimeName: runtimeNameOf(session.project) };
  for (;;) {
    const clashingOutputs = [...takenNames].filter((name) => adoption.outputs.has(name) && present.exports(name));
    const outputs = new Map([...adoption.outputs].filter(([name]) => !clashingOutputs.includes(name)));
    const { code, secrets } = writeProgram(target, { ...common, outputs, takenNames, takenConfigKeys }, values);
    const unsaved = [...secrets].filter(([key, value]) => config.get(key) !== secretConfigText(value));
    const clashingKeys = unsaved.map(([key]) => key).filter((key) => config.has(key));
    for (const key of clashingKeys) takenConfigKeys.add(key);
    if (clashingKeys.length > 0) continue;
    // One at a time, since a new name changes the declarations that use it.
    const clashingName = present.firstClash(code);
    if (clashingName === undefined) {
      const missing = present.missingPart(code);
      const formatted = await programLanguageOf(session.project).format?.(missing);
      return { code: formatted ?? missing, secrets: new Map(unsaved), clashingOutputs };
    }
    takenNames.add(clashingName);
  }
}
