// Users' text appears only in code spans and fences, where it cannot become a link, an image or a mention.
import { shorten } from "@purlin/support";
import type { DiffLine } from "../diff-lines.js";
import { plural } from "../wording.js";
import { gatherAlike } from "./alike.js";
import type { OverviewContent, ReportContent, ReportedChange, ReportedProblem } from "./content.js";

/** GitHub refuses a comment of more than 65,536 characters. The properties get what the other parts leave. */
const BUDGETS = { problems: 12_000, hints: 4000, changes: 24_000, outputs: 4000 };
const ALL_BUDGETS = 62_000;
const OVERVIEW_BUDGET = 16_000;
/** For the heading, the counts and the notes on what is left out. */
const FRAME_SIZE = 700;
const NOTE_SIZE = 40;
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

function changeItem({ status, type, name, note, parent, source, deletedId }: ReportedChange): string {
  const facts = [
    `- **${status}** ${code(name)} (${code(type)})`,
    deletedId && `ID ${code(deletedId)}`,
    parent && `in ${code(parent)}`,
    source && `at ${code(source)}`,
  ];
  return `${facts.filter(Boolean).join(", ")}${note && `: ${code(note)}`}`;
}

function propertiesBlock(changes: readonly ReportedChange[], budget: number): string | undefined {
  const withDiffs = gatherAlike(changes.filter(({ diff }) => diff.length > 0));
  if (withDiffs.length === 0) return undefined;
  // One long text must not push out all the other resources.
  const each = withDiffs.length === 1 ? budget - NOTE_SIZE : budget / 2;
  const pieces = withDiffs.map(([{ status, type, name, diff }, ...others]) => {
    const more = others.length > 0 ? `, and ${plural(others.length, "other")} with the same diff` : "";
    return within(each, [`@@ ${status} ${type} ${name}${more} @@`, ...diff.map(diffText)], "line").join("\n");
  });
  const text = within(budget, pieces, "resource").join("\n\n");
  return `<details>\n<summary>Properties</summary>\n\n${fenced(text, "diff")}\n\n</details>`;
}

/** `share` is the part of a comment's room that it may take. */
export function markdownReport(content: ReportContent, share: number = 1): string {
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
  const outputText = within(BUDGETS.outputs * share, outputs.map(diffText), "line").join("\n");
  const blocks = [
    `### ${title}: ${code(stack)}`,
    [...verdict, phrases && `${phrases}.`].filter(Boolean).join(" "),
    ...within(BUDGETS.problems * share, problems.map(problemBlock), "problem"),
    within(BUDGETS.changes * share, changes.map(changeItem), "change").join("\n"),
    hints.length > 0 && `**Hints**\n\n${within(BUDGETS.hints * share, hintItems, "hint").join("\n")}`,
  ];
  const outputsBlock = outputs.length > 0 && `**Outputs**\n\n${fenced(outputText, "diff")}`;
  const room = ALL_BUDGETS * share - [...blocks, outputsBlock].filter(Boolean).join("\n\n").length;
  return `${[...blocks, propertiesBlock(changes, room), outputsBlock].filter(Boolean).join("\n\n")}\n`;
}

/** A list of the stacks, and then each one's report. A short report leaves its room to the longer ones. */
export function markdownOverview(
  { title, stack, counts, rows }: OverviewContent,
  contents: readonly ReportContent[],
): string {
  const items = rows.map(({ name, status, detail, reads }) => {
    return `- ${code(name)} **${status}**${detail && `: ${code(detail)}`}${reads && ` (reads ${code(reads)})`}`;
  });
  const head = `### ${title}: ${code(stack)}\n\n${counts}.\n\n${within(OVERVIEW_BUDGET, items, "stack").join("\n")}\n`;
  const reports = contents.map((content) => ({ content, text: markdownReport(content) }));
  const shortestFirst = reports.toSorted((left, right) => left.text.length - right.text.length);
  let room = ALL_BUDGETS - head.length;
  for (const [index, report] of shortestFirst.entries()) {
    const allowed = room / (reports.length - index);
    if (report.text.length > allowed)
      report.text = markdownReport(report.content, (allowed - FRAME_SIZE) / ALL_BUDGETS);
    room -= report.text.length;
  }
  const texts = reports.map(({ text }) => text);
  return [head, ...within(ALL_BUDGETS + FRAME_SIZE - head.length, texts, "stack")].join("\n");
}
