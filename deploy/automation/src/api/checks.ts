// Mistakes that the types rule out, but that a caller in JavaScript can make, and that would do harm unnoticed.
import { didYouMean } from "@purlin/support";
import { CommandError, unsupported } from "./errors.js";
import type { DestroyOptions, ImportOptions, RefreshOptions, RenameOptions, UpOptions } from "./options.js";
import type { ConfigValue } from "./settings.js";

type OptionName = keyof (UpOptions & RefreshOptions & DestroyOptions & ImportOptions & RenameOptions);

const REFUSED: Readonly<Partial<Record<OptionName, string>>> = {
  logFlow: "Use `debug`.",
  logToStdErr: "Use `debug`.",
  tracing: "Use `onEvent` to time the steps.",
  attachDebugger: "Debug an inline program in its own process, or set the runtime option `nodeargs`.",
  converter: "List the resources for `import` yourself.",
};

const LISTS: readonly string[] = [
  "target",
  "exclude",
  "replace",
  "policyPacks",
  "policyPackConfigs",
] satisfies OptionName[];

/** Without one of these a run does more than was meant, so a name that is nearly theirs is an error. */
const SAFEGUARDS: readonly string[] = [
  ...LISTS,
  ...([
    "acceptMoves",
    "excludeDependents",
    "excludeProtected",
    "expectNoChanges",
    "plan",
    "previewOnly",
  ] satisfies OptionName[]),
];

export function checkOptions(options: object): void {
  for (const [name, value] of Object.entries(options) as [OptionName, unknown][]) {
    if (!value) continue;
    if (Object.hasOwn(REFUSED, name)) throw unsupported(`the option \`${name}\``, REFUSED[name]!);
    if (name === "color" && value === "raw") throw unsupported('`color: "raw"`', 'Use "always" or "never".');
    if (LISTS.includes(name) && !Array.isArray(value)) {
      throw new CommandError(`The option \`${name}\` must be an array of strings.`);
    }
    const isKnown = SAFEGUARDS.includes(name) || name === "targetDependents";
    const guess = isKnown ? undefined : didYouMean(name, SAFEGUARDS);
    if (guess) throw new CommandError(`There is no option \`${name}\`. ${guess}`);
  }
}

/** With no name, the call would act on whichever stack is selected. */
export function checkStackName(stackName: string): void {
  if (typeof stackName !== "string" || stackName === "") throw new CommandError("A `stackName` is required.");
}

export function configText(key: string, entry: ConfigValue): string {
  const value: unknown = entry?.value;
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return String(value);
  throw new CommandError(
    `The config of "${key}" must be { value: TEXT }. For an object, use JSON.stringify or \`setAllConfigJson\`.`,
  );
}
