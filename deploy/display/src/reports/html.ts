import { readFile } from "node:fs/promises";
import { packagePath, requirePackageFiles } from "@purlin/support";
import Handlebars from "handlebars";
import { type DiffLine, SIGN_COLOURS } from "../diff-lines.js";
import { printableLine } from "../printable.js";
import type { RunRecord } from "../run-record.js";
import { cutToWidth } from "../width.js";
import { changeColour, OP_WORDS } from "../wording.js";
import type { ReportContent } from "./content.js";
import { layOutGraph, NODE } from "./graph-layout.js";

const NAME_WIDTH = 22;
const TYPE_WIDTH = 28;
/** With more changes, each starts folded. */
const MOST_UNFOLDED = 30;

function diffView(lines: readonly DiffLine[]): object[] {
  return lines.map(({ sign, depth, text }) => ({
    colour: sign === " " ? "dim" : SIGN_COLOURS[sign],
    text: `${"    ".repeat(depth)}${sign} ${text}`,
  }));
}

function graphView(record: RunRecord, { changes }: ReportContent): object {
  const changed = changes.map(({ change }) => change);
  const anchors = new Map(changed.map((change, index) => [change, `change-${index}`]));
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

/** One page with no script and nothing to fetch. The template escapes every value. */
export async function htmlReport(record: RunRecord, content: ReportContent): Promise<string> {
  requirePackageFiles("A report in HTML", process.cwd());
  const template = await readFile(packagePath("dist/deploy/display/templates/page.html.hbs"), "utf8");
  const isOpen = content.changes.length <= MOST_UNFOLDED;
  return Handlebars.compile(template, { preventIndent: true })({
    ...content,
    graph: graphView(record, content),
    changes: content.changes.map((change) => ({ ...change, isOpen, diff: diffView(change.diff) })),
    outputs: diffView(content.outputs),
  });
}
