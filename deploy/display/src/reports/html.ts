import { readFile } from "node:fs/promises";
import { packagePath, requirePackageFiles } from "@purlin/support";
import Handlebars from "handlebars";
import { type DiffLine, SIGN_COLOURS } from "../diff-lines.js";
import { printableLine } from "../printable.js";
import type { ResourceChange, RunRecord } from "../run-record.js";
import { cutToWidth } from "../width.js";
import { changeColour, OP_WORDS, plural } from "../wording.js";
import { type Alike, gatherAlike } from "./alike.js";
import type { OverviewContent, ReportedChange, ReportedRun } from "./content.js";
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

type Anchors = ReadonlyMap<ResourceChange, string>;

function graphView(record: RunRecord, anchors: Anchors): object {
  const layout = layOutGraph(record, [...anchors.keys()]);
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

function changeView(reported: ReportedChange, anchors: Anchors): object {
  const hasFacts = Boolean(reported.deletedId ?? reported.parent ?? reported.source);
  return { ...reported, anchor: anchors.get(reported.change), hasFacts };
}

function cardView(alike: Alike, anchors: Anchors, isOpen: boolean): object {
  const diff = diffView(alike[0].diff);
  if (alike.length === 1) return { ...changeView(alike[0], anchors), diff, isOpen };
  const members = alike.map((member) => changeView(member, anchors));
  return { colour: alike[0].colour, count: plural(alike.length, "resource"), members, diff };
}

/** A heading for each kind of change, so that a few deletes are not lost among a thousand creates. */
function groupViews(changes: readonly ReportedChange[], anchors: Anchors, idPrefix: string): object[] {
  const groups = new Map<string, ReportedChange[]>();
  for (const change of changes) {
    if (!groups.has(change.status)) groups.set(change.status, []);
    groups.get(change.status)!.push(change);
  }
  return [...groups.values()].map((members, index) => {
    const { sign, colour, status, change } = members[0]!;
    const isRoutine = !change.failedOp && ["create", "same", "read", "import"].includes(change.op);
    const cards = gatherAlike(members);
    return {
      sign,
      colour,
      status,
      anchor: `${idPrefix}group-${index}`,
      count: plural(members.length, "resource"),
      isOpen: !isRoutine || members.length <= MOST_LISTED,
      cards: cards.map((alike) => cardView(alike, anchors, cards.length <= MOST_UNFOLDED)),
    };
  });
}

/** `idPrefix` keeps the anchors of several runs on one page apart. */
function runView({ record, content }: ReportedRun, idPrefix: string): object {
  const { changes } = content;
  const anchors = new Map(changes.map(({ change }, index) => [change, `${idPrefix}change-${index}`]));
  return {
    ...content,
    idPrefix,
    isLong: changes.length > MOST_UNFOLDED,
    graph: graphView(record, anchors),
    groups: groupViews(changes, anchors, idPrefix),
    outputs: diffView(content.outputs),
  };
}

function overviewView(overview: OverviewContent, runs: readonly ReportedRun[]): object {
  const started = new Set(runs.map(({ content }) => content.stack));
  return { ...overview, rows: overview.rows.map((row) => ({ ...row, hasReport: started.has(row.name) })) };
}

/** One page with no script and nothing to fetch. The template escapes every value. */
export async function htmlReport(runs: readonly ReportedRun[], overview?: OverviewContent): Promise<string> {
  requirePackageFiles("A report in HTML", process.cwd());
  const template = await readFile(packagePath("dist/deploy/display/templates/page.html.hbs"), "utf8");
  return Handlebars.compile(template, { preventIndent: true })({
    heading: overview ?? runs[0]?.content,
    overview: overview && overviewView(overview, runs),
    runs: runs.map((run) => runView(run, overview ? `${run.content.stack}-` : "")),
  });
}
