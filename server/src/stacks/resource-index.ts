// What search and the map of references read in place of states. It follows each save, by the difference.
import { urnName, type Urn } from "@purlin/protocol/urn";
import type { Database, Tables } from "../database/tables.js";
import { batchesOf, storable } from "../database/values.js";
import { sha256 } from "../ids.js";
import type { Resource } from "../state/model.js";
import type { Redactor } from "../state/redactor.js";
import type { Stack } from "./rows.js";

const STACK_REFERENCE = "pulumi:pulumi:StackReference";
const MOST_WORDS = 4;
const LONGEST_TERM = 200;
/** After a separator, or at a capital that follows a small letter. */
const WORD_START = /(?<=[^\p{L}\p{N}])[\p{L}\p{N}]|(?<=\p{Ll})\p{Lu}/gu;

type ResourceRow = Tables["resources"];

export function toTerm(text: string): string {
  return storable(text.slice(0, LONGEST_TERM).toLowerCase());
}

/** The text from its start, and from the start of each of its last words. A search is then a range of the index. */
function tailsOf(text: string): string[] {
  const starts = [...text.matchAll(WORD_START)].map(({ index }) => index);
  return [0, ...starts.slice(-MOST_WORDS)].map((start) => toTerm(text.slice(start)));
}

/** A term that another starts with would find nothing more. */
function termsOf({ urn, type, id }: Pick<ResourceRow, "urn" | "type" | "id">): string[] {
  const terms = [...new Set([urnName(urn as Urn), type, id].flatMap(tailsOf))];
  return terms.filter((term) => !terms.some((other) => other !== term && other.startsWith(term)));
}

function rowOf(stack: Stack, resource: Resource): ResourceRow {
  const fields = { urn: storable(resource.urn), type: storable(resource.type), id: storable(resource.id ?? "") };
  return { key: stack.id + sha256(JSON.stringify(fields)).slice(0, 12), stack_id: stack.id, ...fields };
}

/** A name may leave out the project, or the organization too. */
function referencedStack(reader: string, { type, inputs }: Resource): string[] {
  if (type !== STACK_REFERENCE || typeof inputs?.name !== "string") return [];
  const [organization, project] = reader.split("/");
  const parts = toStorableName(inputs.name).split("/");
  if (parts.length === 1) return [`${organization}/${project}/${parts[0]}`];
  return [parts.length === 2 ? `${parts[0]}/${project}/${parts[1]}` : parts.join("/")];
}

const toStorableName = (name: string): string => storable(name.slice(0, 400));

async function indexReferences(db: Database, stack: Stack, resources: readonly Resource[]): Promise<void> {
  const targets = new Set(resources.flatMap((resource) => referencedStack(stack.name, resource)));
  await db.deleteFrom("stack_references").where("stack_id", "=", stack.id).execute();
  for (const batch of batchesOf([...targets].map((target) => ({ stack_id: stack.id, target })))) {
    await db.insertInto("stack_references").values(batch).execute();
  }
}

export async function indexResources(
  db: Database,
  stack: Stack,
  resources: readonly Resource[],
  redactor: Redactor,
): Promise<void> {
  const rows = resources.map((resource) => rowOf(stack, { ...resource, id: redactor.id(resource) }));
  const missing = new Map(rows.map((row) => [row.key, row]));
  const stored = await db.selectFrom("resources").select("key").where("stack_id", "=", stack.id).execute();
  const gone = stored.map(({ key }) => key).filter((key) => !missing.delete(key));
  const added = [...missing.values()];
  const terms = added.flatMap((row) => termsOf(row).map((term) => ({ term, resource: row.key })));
  for (const batch of batchesOf(gone)) await db.deleteFrom("resources").where("key", "in", batch).execute();
  for (const batch of batchesOf(added)) await db.insertInto("resources").values(batch).execute();
  for (const batch of batchesOf(terms)) {
    await db
      .insertInto("search_terms")
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  await indexReferences(db, stack, resources);
}
