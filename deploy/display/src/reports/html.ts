import { readFile } from "node:fs/promises";
import { packagePath, requirePackageFiles } from "@purlin/support";
import Handlebars from "handlebars";
import { type DiffLine, SIGN_COLOURS } from "../diff-lines.js";
import { printableLine } from "../printable.js";
import type { RunRecord } from "../run-record.js";
import { cutToWidth } from "../width.js";
import { changeColour, OP_WORDS, plural } from "../wording.js";
import type { OverviewContent, ReportContent, ReportedChange, ReportedRun } from "./content.js";
import { layOutGraph, NODE } from "./graph-layout.js";

const NAME_WIDTH = 22;
const TYPE_WIDTH = 28;
/** With more changes of one kind, each starts folded. */
const MOST_UNFOLDED = 30;
/** With more of a kind that loses nothing, their whole list does. */
const MOST_LISTED = 100;

function diffView(lines: readonly DiffLine[]): object[] {
  return lines.map(({ sign, depth, text }) => ({
    colour: sign === " " ? "dim" : SIGN_COLOURS[sign],
    text: `${"    ".repeat(depth)}${sign} ${text}`,
  }));
}

function graphView(record: RunRecord, { changes }: ReportContent, idPrefix: string): object {
  const changed = changes.map(({ change }) => change);
  const anchors = new Map(changed.map((change, index) => [change, `${idPrefix}change-${index}`]));
  const layout = layOutGraph(record, changed);
  const nodes = layout.nodes.map(({ change, x, y }) => ({
    ...NODE,
    x,
    y,
    anchor: anchors.get(change),
    colour: changeColour(change),
    urn: printableLine(change.urn),
    name: cutToWidth(`${OP_WORDS[change.op].sign} ${printableLine(change.name)}`.trimStart(), NAME_WIDTH),
    type: cutToWidth(printableLine(change.type), TYPE_WIDTH),
  }));
  return { ...layout, nodes };
}

function changeView(change: ReportedChange, anchor: string, isOpen: boolean): object {
  const hasFacts = Boolean(change.deletedId ?? change.parent ?? change.source);
  return { ...change, anchor, isOpen, hasFacts, diff: diffView(change.diff) };
}

/** A heading for each kind of change, so that a few deletes are not lost among a thousand creates. */
function groupViews(changes: readonly ReportedChange[], idPrefix: string): object[] {
  const groups = new Map<string, [index: number, change: ReportedChange][]>();
  for (const [index, change] of changes.entries()) {
    if (!groups.has(change.status)) groups.set(change.status, []);
    groups.get(change.status)!.push([index, change]);
  }
  return [...groups.values()].map((members) => {
    const { sign, colour, status, change } = members[0]![1];
    const isRoutine = !change.failedOp && ["create", "same", "read", "import"].includes(change.op);
    const showsDiffs = members.length <= MOST_UNFOLDED;
    return {
      sign,
      colour,
      status,
      count: plural(members.length, "resource"),
      isOpen: !isRoutine || members.length <= MOST_LISTED,
      changes: members.map(([index, member]) => changeView(member, `${idPrefix}change-${index}`, showsDiffs)),
    };
  });
}

/** `idPrefix` keeps the anchors of several runs on one page apart. */
function runView({ record, content }: ReportedRun, idPrefix: string): object {
  return {
    ...content,
    idPrefix,
    graph: graphView(record, content, idPrefix),
    groups: groupViews(content.changes, idPrefix),
    outputs: diffView(content.outputs),
  };
}

/** One page with no script and nothing to fetch. The template escapes every value. */
export async function htmlReport(runs: readonly ReportedRun[], overview?: OverviewContent): Promise<string> {
  requirePackageFiles("A report in HTML", process.cwd());
  const template = await readFile(packagePath("dist/deploy/display/templates/page.html.hbs"), "utf8");
  return Handlebars.compile(template, { preventIndent: true })({
    heading: overview ?? runs[0]?.content,
    overview,
    runs: runs.map((run) => runView(run, overview ? `${run.content.stack}-` : "")),
  });
}
