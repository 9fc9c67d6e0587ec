import { checkOutputPath, writeUserFile, type UserFolder } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { DisplayOptions } from "../model.js";
import type { RunRecord } from "../run-record.js";
import type { Overview } from "../stack-overview.js";
import { overviewContent, reportContent } from "./content.js";
import { markdownOverview, markdownReport } from "./markdown.js";

const MARKDOWN_START = /^### [A-Z][a-z ]+: `/;
const HTML_START = /^<!doctype html>[^]{0,300}<meta name="generator" content="Purlin">/;

function isEarlierOutput(start: string): boolean {
  return MARKDOWN_START.test(start) || HTML_START.test(start);
}

function formatOf(file: string): "markdown" | "html" {
  if (/\.(md|markdown)$/i.test(file)) return "markdown";
  if (/\.html?$/i.test(file)) return "html";
  throw new UserError(`The format of the report "${file}" is not known.`, {
    code: "report/unknown-format",
    fix: "Give the file a name that ends in .md or .html.",
  });
}

/** Call it before the run, so that a mistake costs no time. */
export function checkReportFiles(cwd: string, files: readonly string[]): void {
  for (const file of files) {
    formatOf(file);
    checkOutputPath(cwd, file);
  }
}

export async function writeReports(
  folder: UserFolder,
  files: readonly string[],
  record: RunRecord,
  options: DisplayOptions,
): Promise<void> {
  const content = reportContent(record, options);
  for (const file of files) {
    const isHtml = formatOf(file) === "html";
    const text = isHtml ? await (await import("./html.js")).htmlReport([{ record, content }]) : markdownReport(content);
    await writeUserFile(folder, file, text, { isEarlierOutput, private: options.showSecrets });
  }
}

/** One report on all the stacks of a run. */
export async function writeOverviewReports(
  folder: UserFolder,
  files: readonly string[],
  overview: Overview,
  options: DisplayOptions,
): Promise<void> {
  const head = overviewContent(overview);
  const runs = overview.stacks.flatMap(({ record }) =>
    record ? [{ record, content: reportContent(record, options) }] : [],
  );
  const contents = runs.map(({ content }) => content);
  for (const file of files) {
    const isHtml = formatOf(file) === "html";
    const text = isHtml ? await (await import("./html.js")).htmlReport(runs, head) : markdownOverview(head, contents);
    await writeUserFile(folder, file, text, { isEarlierOutput, private: options.showSecrets });
  }
}
