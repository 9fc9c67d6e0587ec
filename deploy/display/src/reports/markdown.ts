// Users' text appears only in code spans and fences, where it cannot become a link, an image or a mention.
import { shorten } from "@purlin/support";
import type { DiffLine } from "../diff-lines.js";
import { plural } from "../wording.js";
import type { ReportContent, ReportedChange, ReportedProblem } from "./content.js";

/** GitHub refuses a comment of more than 65,536 characters. These budgets add up to less. */
const BUDGETS = { problems: 12_000, hints: 4000, changes: 18_000, properties: 24_000, outputs: 4000 };
const LONGEST_MESSAGE = 2000;
const LONGEST_SPAN = 300;

function backticksAround(text: string, fewest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(fewest, longest + 1));
}

function code(line: string): string {
  const text = shorten(line, LONGEST_SPAN);
  const ticks = backticksAround(text, 1);
  return /^[ `]|[ `]$|^$/.test(text) ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}

function fenced(text: string, language: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The pieces that fit in `budget` characters, and a note on the rest. */
function within(budget: number, pieces: readonly string[], noun: string): string[] {
  let left = budget;
  const firstLeftOut = pieces.findIndex((piece) => (left -= piece.length + 2) < 0);
  if (firstLeftOut < 0) return [...pieces];
  return [...pieces.slice(0, firstLeftOut), `… and ${plural(pieces.length - firstLeftOut, `more ${noun}`)}`];
}

/** The sign goes in the first column, where highlighters look for it, and `!` is their mark for a change. */
function diffText({ sign, depth, text }: DiffLine): string {
  return `${sign === "~" ? "!" : sign} ${"    ".repeat(depth)}${text}`;
}

function problemBlock({ level, subject, message }: ReportedProblem): string {
  return (
    `**${level}** ${subject && code(subject)}`.trimEnd() + `\n\n${fenced(shorten(message, LONGEST_MESSAGE), "text")}`
  );
}

function changeItem({ status, type, name, note }: ReportedChange): string {
  return `- **${status}** ${code(name)} (${code(type)})${note && `: ${code(note)}`}`;
}

function propertiesBlock(changes: readonly ReportedChange[]): string[] {
  const pieces = changes
    .filter(({ diff }) => diff.length > 0)
    .map(({ status, type, name, diff }) => [`@@ ${status} ${type} ${name} @@`, ...diff.map(diffText)].join("\n"));
  if (pieces.length === 0) return [];
  const text = within(BUDGETS.properties, pieces, "resource").join("\n\n");
  return [`<details>\n<summary>Properties</summary>\n\n${fenced(text, "diff")}\n\n</details>`];
}

export function markdownReport(content: ReportContent): string {
  const { title, stack, failure, counts, problems, hints, changes, outputs } = content;
  const phrases = counts.map(({ phrase }) => phrase).join(", ");
  const isQuiet = !failure && changes.length === 0 && outputs.every(({ sign }) => sign === " ");
  const verdict = [
    failure && `**The run ${failure === "failed" ? "failed" : "was cancelled"}.**`,
    isQuiet && "No changes.",
  ];
  const hintItems = hints.map(({ resource, what, aliases }) => {
    return `- ${code(resource)} looks ${code(what)}. To keep it, add ${code(aliases)}.`;
  });
  const outputText = within(BUDGETS.outputs, outputs.map(diffText), "line").join("\n");
  const blocks = [
    `### ${title}: ${code(stack)}`,
    [...verdict, phrases && `${phrases}.`].filter(Boolean).join(" "),
    ...within(BUDGETS.problems, problems.map(problemBlock), "problem"),
    within(BUDGETS.changes, changes.map(changeItem), "change").join("\n"),
    hints.length > 0 && `**Hints**\n\n${within(BUDGETS.hints, hintItems, "hint").join("\n")}`,
    ...propertiesBlock(changes),
    outputs.length > 0 && `**Outputs**\n\n${fenced(outputText, "diff")}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
