// Lays the resource tree out in columns that fit a terminal.
import {
  changeColour,
  changeNote,
  changeStatus,
  cutToWidth,
  displayWidth,
  formatDuration,
  OP_WORDS,
  padToWidth,
  printableLine,
} from "@purlin/display";
import type { ResourceChange, RunRecord, TextOptions, TreeRow } from "@purlin/display";
import { shorten } from "@purlin/support";

export interface TreeLayout extends TextOptions {
  readonly columns: number;
  /** A live frame has one line a row. The last one cuts nothing, and moves long notes to a line of their own. */
  readonly isLive: boolean;
}

type Cells = readonly [sign: string, type: string, name: string, status: string, note: string];

const GAP = "  ";
const SIGN_WIDTH = 2;
const NARROWEST_COLUMN = 12;

function statusCell(change: ResourceChange, record: RunRecord, { style }: TextOptions): string {
  const status = style[changeColour(change)](changeStatus(change, record.run));
  if (record.run.dryRun || change.op === "same") return status;
  const runningMs = change.running.size > 0 ? record.now() - change.runningSince : 0;
  return `${status} ${style.dim(`(${formatDuration(change.elapsedMs + runningMs)})`)}`;
}

function cellsOf({ branches, urn, type, name, change }: TreeRow, record: RunRecord, options: TextOptions): Cells {
  const { style } = options;
  const typeCell = style.dim(branches) + printableLine(type);
  const nameCell = printableLine(options.urns ? urn : name);
  if (!change) return ["", typeCell, nameCell, "", ""];
  const sign = style[changeColour(change)](OP_WORDS[change.op].sign);
  const note = change.status === undefined ? changeNote(change) : printableLine(change.status.trim());
  return [sign, typeCell, nameCell, statusCell(change, record, options), note];
}

function widest(rows: readonly Cells[], column: number): number {
  return rows.reduce((width, cells) => Math.max(width, displayWidth(cells[column]!)), 0);
}

/** The status keeps its width. Type and name share the rest, and the longer of them gives way first. */
function columnWidths(rows: readonly Cells[], columns: number): [type: number, name: number, status: number] {
  const [type, name, status] = [widest(rows, 1), widest(rows, 2), widest(rows, 3)];
  const room = Math.max(2 * NARROWEST_COLUMN, columns - SIGN_WIDTH - status - 3 * GAP.length - 1);
  const typeWidth = Math.min(type, Math.max(room - name, Math.ceil(room / 2)));
  return [typeWidth, Math.min(name, room - typeWidth), status];
}

export function treeLines(rows: readonly TreeRow[], record: RunRecord, layout: TreeLayout): string[] {
  if (rows.length === 0) return [];
  const { bold } = layout.style;
  const headings: Cells = ["", bold("Type"), bold("Name"), bold(record.run.dryRun ? "Plan" : "Status"), ""];
  const table = [headings, ...rows.map((row) => cellsOf(row, record, layout))];
  const widths = columnWidths(table, layout.columns);
  const fit = (text: string, width: number): string =>
    padToWidth(layout.isLive ? cutToWidth(text, width) : text, width);
  return table.flatMap(([sign, type, name, status, note], index) => {
    const cells = [type, name, status].map((text, column) => fit(text, widths[column]!));
    const start = [` ${padToWidth(sign, SIGN_WIDTH)}`, ...cells].join(GAP);
    // The region would cut the end off a long status message.
    const room = Math.max(NARROWEST_COLUMN, layout.columns - 1 - displayWidth(start + GAP));
    const line = (start + GAP + (layout.isLive ? shorten(note, room) : note)).trimEnd();
    if (layout.isLive || note === "" || displayWidth(line) <= layout.columns) return [line];
    const below = rows[index - 1]!.branches.replace("├─", "│ ").replace("└─", "  ");
    return [start.trimEnd(), `${" ".repeat(1 + SIGN_WIDTH)}${GAP}${layout.style.dim(below)}  ${note}`];
  });
}
