import type { AuditEntry, AuditFilter, Team } from "@purlin/automation/team";
import { readDuration } from "../../kit/duration.js";
import { badFlagValue } from "../../kit/flags.js";
import { defineCommand, flag, jsonFlag, printableLine, type Context } from "../../kit/index.js";
import { pairsText, teamFor } from "./parts.js";

const ROWS_BY_DEFAULT = 100;
const COLUMNS = ["time", "actor", "action", "stack", "address", "details"] as const;

/** A date, or a length of time before now. */
function timeOf(text: string | undefined, name: string): string | undefined {
  if (text === undefined) return undefined;
  const time = new Date(/^\d{4}-/.test(text) ? text : Date.now() - readDuration(text, name));
  if (Number.isNaN(time.getTime())) throw badFlagValue(name, text, "Pass a date such as 2026-01-31, or 24h or 7d.");
  return time.toISOString();
}

function cellsOf(entry: AuditEntry, details: string): string[] {
  return COLUMNS.map((column) => (column === "details" ? details : (entry[column] ?? "")));
}

/** A spreadsheet would run a cell that starts like a formula. */
function csvLine(cells: readonly string[]): string {
  const inert = cells.map((cell) => printableLine(cell).replace(/^(?=\s*[=+@-])/, "'"));
  return inert.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
}

async function printCsv(team: Team, filter: AuditFilter, context: Context): Promise<void> {
  let heading = `${csvLine(COLUMNS)}\n`;
  await team.eachAuditEntry(filter, (entry) => {
    context.print(heading + csvLine(cellsOf(entry, JSON.stringify(entry.details))));
    heading = "";
    return context.stdout.flush();
  });
  context.stdout.write(heading);
}

async function printArray(team: Team, filter: AuditFilter, context: Context): Promise<void> {
  let separator = "[";
  await team.eachAuditEntry(filter, (entry) => {
    context.stdout.write(`${separator}\n  ${JSON.stringify(entry)}`);
    separator = ",";
    return context.stdout.flush();
  });
  context.print(separator === "[" ? "[]" : "\n]");
}

export const command = defineCommand({
  description: `Newest first. The table has the last ${ROWS_BY_DEFAULT} entries, and --json and --csv have all.`,
  flags: {
    json: jsonFlag,
    csv: flag.boolean("Print CSV"),
    actor: flag.string("Only this member, token:NAME or ci:SUBJECT", { value: "NAME" }),
    action: flag.string("Only this action, such as update.start, or all that start with a word", { value: "NAME" }),
    stack: flag.string("Only the stacks that match this glob over ORG/PROJECT/STACK", { short: "s", value: "PATTERN" }),
    since: flag.string("Only from this date on, or the last 24h or 7d", { value: "TIME" }),
    until: flag.string("Only up to this date", { value: "TIME" }),
    limit: flag.integer("At most this many entries"),
  },
  examples: ["purlin team audit --stack 'organization/*/prod' --since 7d", "purlin team audit --json"],
  async run({ flags: { json, csv, actor, action, stack, since, until, limit } }, context) {
    if (json && csv) throw badFlagValue("csv", "true", "Pass only one of --json and --csv.");
    if (limit !== undefined && limit < 1) throw badFlagValue("limit", String(limit), "Pass 1 or more.");
    const filter = { actor, action, stack, limit, since: timeOf(since, "since"), until: timeOf(until, "until") };
    const team = teamFor(context);
    if (json) return printArray(team, filter, context);
    if (csv) return printCsv(team, filter, context);
    const entries = await team.audit({ ...filter, limit: limit ?? ROWS_BY_DEFAULT });
    const headings = COLUMNS.map((column) => column.toUpperCase());
    const rows = entries.map((entry) => cellsOf(entry, pairsText(entry.details)));
    context.printTable(headings, rows);
  },
});
