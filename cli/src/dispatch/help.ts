import type { Context } from "../kit/context.js";
import { flagName, type Flags } from "../kit/flags.js";
import { globalFlags } from "./global-flags.js";
import type { LoadedCommand } from "./resolve.js";

const WIDEST_PAGE = 110;
const WIDEST_TERM = 36;
const NARROWEST_TEXT = 30;

type Definition = readonly [term: string, meaning: string];

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function definitionLines(definitions: readonly Definition[], width: number): string[] {
  const termWidth = Math.min(WIDEST_TERM, Math.max(0, ...definitions.map(([term]) => term.length))) + 2;
  return definitions.flatMap(([term, meaning]) => {
    const text = wrap(meaning, Math.max(NARROWEST_TEXT, width - termWidth));
    const indented = text.map((line) => " ".repeat(termWidth) + line);
    if (term.length + 2 > termWidth) return [term, ...indented];
    return [term.padEnd(termWidth) + text[0], ...indented.slice(1)];
  });
}

export function flagDefinitions(flags: Flags): Definition[] {
  const visible = Object.entries(flags).filter(([, flag]) => !flag.hidden);
  return visible.map(([key, flag]) => {
    const short = flag.short ? `-${flag.short}, ` : "    ";
    const value = flag.isSwitch ? "" : ` ${flag.value ?? "VALUE"}`;
    return [`${short}--${flagName(key)}${value}`, flag.help];
  });
}

export function usagesOf({ commandLine, command, subcommands }: LoadedCommand): string[] {
  const usages: string[] = [];
  if (command.run !== undefined) usages.push([commandLine, command.args, "[flags]"].filter(Boolean).join(" "));
  if (subcommands.length > 0) usages.push(`${commandLine} COMMAND [flags]`);
  return usages;
}

export function printHelp(loaded: LoadedCommand, context: Context): void {
  const { entry, command, subcommands } = loaded;
  const width = Math.min(WIDEST_PAGE, context.stdout.isTerminal ? context.stdout.columns : WIDEST_PAGE) - 2;
  const section = (title: string, lines: readonly string[]): void => {
    if (lines.length === 0) return;
    context.print(`\n${context.style.bold(`${title}:`)}`);
    for (const line of lines) context.print(`  ${line}`);
  };
  const commands = subcommands.filter(({ hidden }) => !hidden).map(({ name, summary }): Definition => [name, summary]);

  context.print(`${entry.summary}.`);
  if (command.description) {
    const lines = command.description.split("\n").flatMap((line) => wrap(line, width));
    context.print(`\n${lines.join("\n")}`);
  }
  section("Usage", usagesOf(loaded));
  section("Aliases", entry.aliases ? [entry.aliases.join(", ")] : []);
  section("Examples", command.examples);
  section("Commands", definitionLines(commands, width));
  section("Flags", definitionLines(flagDefinitions(command.flags ?? {}), width));
  section("Global flags", definitionLines(flagDefinitions(globalFlags), width));
}
