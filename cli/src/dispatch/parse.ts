import { parseArgs } from "node:util";
import { closest } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { flagName, type Flags, type FlagValues } from "../kit/flags.js";

type Token = NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number];
type Environment = Readonly<Record<string, string | undefined>>;

export function tokenize(argv: readonly string[], flags: Flags): Token[] {
  const options = Object.entries(flags).map(([key, { isSwitch, short }]) => {
    const type: "boolean" | "string" = isSwitch ? "boolean" : "string";
    return [flagName(key), short ? { type, short } : { type }] as const;
  });
  const config = { args: [...argv], options: Object.fromEntries(options), strict: false };
  return parseArgs({ ...config, tokens: true }).tokens;
}

function unknownFlag(rawName: string, flags: Flags, commandLine: string): UserError {
  const visible = Object.keys(flags).filter((key) => !flags[key]!.hidden);
  const names = visible.map((key) => `--${flagName(key)}`);
  const isLong = rawName.startsWith("--");
  const guess = isLong ? (closest(rawName, names) ?? names.find((name) => name.startsWith(rawName))) : undefined;
  let fix = guess ? `Did you mean ${guess}?` : `\`${commandLine} --help\` lists its flags.`;
  if (/^-\d/.test(rawName)) fix = "Put -- before an argument that starts with a dash.";
  if ("secret" in flags && !guess) {
    // It may be the secret itself, so it is not quoted.
    return new UserError(`\`${commandLine}\` has no flag like one of these arguments.`, {
      code: "cli/unknown-flag",
      fix: "Put -- before a value that starts with a dash.",
    });
  }
  return new UserError(`\`${commandLine}\` has no flag ${rawName}.`, { code: "cli/unknown-flag", fix });
}

/** As in Pulumi, `PULUMI_OPTION_SKIP_PREVIEW=true` stands for `--skip-preview` where that is not passed. */
function usesFromEnvironment(name: string, env: Environment): string[] {
  const value = env[`PULUMI_OPTION_${name.toUpperCase().replaceAll("-", "_")}`];
  return value ? [value] : [];
}

export function parseCommandLine<F extends Flags>(
  argv: readonly string[],
  flags: F,
  { commandLine, env }: { readonly commandLine: string; readonly env: Environment },
): { args: string[]; flags: FlagValues<F> } {
  const known = new Map(
    Object.entries(flags).map(([key, flag]) => [flagName(key), { key, flag, uses: [] as string[] }]),
  );
  const args: string[] = [];
  for (const token of tokenize(argv, flags)) {
    if (token.kind === "positional") args.push(token.value);
    if (token.kind !== "option") continue;
    const match = known.get(token.name);
    if (!match) throw unknownFlag(token.rawName, flags, commandLine);
    if (token.value === undefined && !match.flag.isSwitch) {
      const fix = `Pass it as --${token.name} ${match.flag.value ?? "VALUE"}.`;
      throw new UserError(`${token.rawName} needs a value.`, { code: "cli/missing-flag-value", fix });
    }
    const isShortWithValue = token.inlineValue && !token.rawName.startsWith("--");
    match.uses.push(isShortWithValue ? token.value.replace(/^=/, "") : (token.value ?? "true"));
  }
  const values = [...known].map(([name, { key, flag, uses }]) => {
    return [key, flag.read(uses.length > 0 ? uses : usesFromEnvironment(name, env), name)];
  });
  return { args, flags: Object.fromEntries(values) as FlagValues<F> };
}

/** Checks the count of arguments against a usage such as `KEY [VALUE]`. */
export function checkArguments(args: readonly string[], usage: string, commandLine: string): void {
  const required = usage
    .replace(/\[.*\]/, "")
    .split(" ")
    .filter(Boolean);
  const most = usage.includes("...") ? Infinity : usage.split(" ").filter(Boolean).length;
  const details = { code: "cli/bad-arguments", fix: `Usage: ${commandLine} ${usage}`.trimEnd() } as const;
  if (args.length < required.length) {
    throw new UserError(`\`${commandLine}\` needs ${required.slice(args.length).join(" and ")}.`, details);
  }
  if (args.length > most) {
    // The extra argument is not quoted, since it may be part of a secret that the shell split.
    const expected = most === 0 ? "no arguments" : `at most ${most} argument${most === 1 ? "" : "s"}`;
    throw new UserError(`\`${commandLine}\` takes ${expected}, but got ${args.length}.`, details);
  }
}
