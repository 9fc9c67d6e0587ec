import { stackHistory, type UpdateInfo } from "@purlin/automation";
import { defineCommand, flag, jsonFlag, stackFlag } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";

const DEFAULT_PAGE_SIZE = 10;
const SHORT_COMMIT_LENGTH = 8;

function describeAuthor({ environment }: UpdateInfo): string {
  const user = environment["purlin.user"];
  return user ? `${user}@${environment["purlin.host"]}` : (environment["git.committer"] ?? "");
}

function describeCommit({ environment }: UpdateInfo): string {
  const commit = environment["git.head"]?.slice(0, SHORT_COMMIT_LENGTH) ?? "";
  return environment["git.dirty"] === "true" ? `${commit} (dirty)` : commit;
}

function toRow(update: UpdateInfo, fullDates: boolean): string[] {
  const changes = Object.entries(update.resourceChanges).filter(([, count]) => count > 0);
  const seconds = (Date.parse(update.endTime) - Date.parse(update.startTime)) / 1000;
  return [
    String(update.version),
    update.kind,
    update.result,
    fullDates ? update.startTime : `${update.startTime.slice(0, 16).replace("T", " ")} UTC`,
    `${seconds}s`,
    describeAuthor(update),
    describeCommit(update),
    changes.map(([operation, count]) => `${count} ${operation}`).join(", "),
    update.message || (update.environment["git.subject"] ?? ""),
  ];
}

export const command = defineCommand({
  flags: {
    stack: stackFlag,
    json: jsonFlag,
    showSecrets: flag.boolean("Show secret config values in the JSON"),
    fullDates: flag.boolean("Show times in RFC 3339"),
    pageSize: flag.integer(`How many updates to show, or 0 for all (default ${DEFAULT_PAGE_SIZE})`),
    page: flag.integer("Which page to show, from 1"),
  },
  examples: ["purlin stack history", "purlin stack history --json --page-size 1"],
  async run({ flags }, context) {
    const { pageSize = DEFAULT_PAGE_SIZE, page = 1 } = flags;
    const showSecrets = flags.showSecrets && flags.json;
    const updates = await stackHistory(await stackFor(context, flags), { pageSize, page, showSecrets });
    if (flags.json) return context.printJson(updates);
    const oldest = updates.at(-1);
    if (!oldest) return context.print(page > 1 ? `There is no page ${page}.` : "The stack has never been updated.");
    const rows = updates.map((update) => toRow(update, flags.fullDates));
    context.printTable(["VERSION", "KIND", "RESULT", "STARTED", "TOOK", "BY", "COMMIT", "CHANGES", "MESSAGE"], rows);
    if (oldest.version > 1) context.notice(`For earlier updates, pass --page ${Math.max(page, 1) + 1}.`);
  },
});
