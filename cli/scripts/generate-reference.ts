// docs/commands.md, from the same table as `--help`.
import type { Generated } from "../../scripts/generate.js";
import { rootCommand } from "../src/command-table.js";
import { globalFlags } from "../src/dispatch/global-flags.js";
import { flagDefinitions, usagesOf } from "../src/dispatch/help.js";
import { loadCommand, type LoadedCommand } from "../src/dispatch/resolve.js";
import type { Flags } from "../src/kit/flags.js";

const INTRODUCTION = `<!-- Written by \`npm run generate\`. -->

# Commands and flags

\`purlin COMMAND --help\` prints the same in a terminal. [The command line](cli.md) explains approval, JSON output and exit codes.`;

async function withDescendants(loaded: LoadedCommand): Promise<LoadedCommand[]> {
  const shown = loaded.subcommands.filter(({ hidden }) => !hidden);
  const children = await Promise.all(shown.map(async (entry) => withDescendants(await loadCommand(entry, loaded))));
  return [loaded, ...children.flat()];
}

/** Help is plain text, apart from what it puts in backticks. */
function asMarkdown(text: string): string {
  return text.replace(/`[^`]*`|[<*_[]/g, (match) => (match.length > 1 ? match : `\\${match}`));
}

function flagTable(flags: Flags): string | undefined {
  const rows = flagDefinitions(flags).map(([term, meaning]) => [`\`${term.trim()}\``, asMarkdown(meaning)]);
  const lines = rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`);
  return lines.length > 0 ? ["| Flag | Meaning |", "| --- | --- |", ...lines].join("\n") : undefined;
}

function sectionOf(loaded: LoadedCommand): string {
  const { commandLine, entry, command } = loaded;
  const usages = usagesOf(loaded).map((usage) => `\`${usage}\``);
  const aliases = entry.aliases?.map((alias) => `\`${alias}\``).join(", ");
  const paragraphs = [
    `${"#".repeat(commandLine.split(" ").length)} ${commandLine}`,
    asMarkdown(`${entry.summary}. ${command.description ?? ""}`.trim()),
    command.examples.length > 0 && ["```sh", ...command.examples, "```"].join("\n"),
    `Usage: ${usages.join(" or ")}${aliases ? `. Also called ${aliases}.` : ""}`,
    flagTable(command.flags ?? {}),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

export async function generate(): Promise<Generated> {
  const [, ...commands] = await withDescendants(await loadCommand(rootCommand));
  const page = [INTRODUCTION, "## Flags of every command", flagTable(globalFlags), ...commands.map(sectionOf)];
  return { files: new Map([["docs/commands.md", `${page.join("\n\n")}\n`]]) };
}
