// Version 1 of the schema. It never changes: a change is a new migration.
import { sql, type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely } from "kysely";
import type { DatabaseKind } from "./tables.js";

/** A `?` allows null. */
type Column = "text" | "text?" | "number" | "number?" | "serial" | { readonly belongsTo: string };

interface Table {
  readonly key: readonly string[];
  readonly columns: Readonly<Record<string, Column>>;
  readonly unique?: readonly string[];
  /** Each lists its columns with spaces between. */
  readonly indexes?: readonly string[];
}

const stack_id = { belongsTo: "stacks.id" };
const update_id = { belongsTo: "updates.id" };

const TABLES: Readonly<Record<string, Table>> = {
  settings: { key: ["name"], columns: { name: "text", value: "text" } },
  stacks: {
    key: ["id"],
    unique: ["name"],
    indexes: ["removed_name", "lock_expires"],
    columns: {
      id: "text",
      name: "text?",
      removed_name: "text?",
      removed_at: "number?",
      former_names: "text",
      tags: "text",
      key: "text",
      version: "number",
      revision: "number",
      last_revision: "number",
      changed_by: "text?",
      resource_count: "number",
      last_update: "text?",
      active_update: "text?",
      lock_id: "text?",
      lock: "text?",
      lock_seconds: "number?",
      lock_expires: "number?",
      stop_requested_by: "text?",
    },
  },
  revisions: { key: ["stack_id", "revision"], columns: { stack_id, revision: "number", state: "text" } },
  updates: {
    key: ["id"],
    unique: ["stack_id", "version"],
    indexes: ["status", "stack_id dry_run start_time", "dry_run start_time"],
    columns: {
      id: "text",
      stack_id,
      version: "number?",
      kind: "text",
      dry_run: "number",
      status: "text",
      actor: "text",
      token_id: "text",
      message: "text",
      environment: "text",
      config: "text?",
      resource_changes: "text?",
      start_time: "number",
      end_time: "number?",
      revision: "number?",
      lock_id: "text?",
      lease_expires: "number?",
      completed_by_client: "number",
    },
  },
  checkpoints: { key: ["update_id"], columns: { update_id, state: "text" } },
  journal: { key: ["update_id", "sequence"], columns: { update_id, sequence: "number", entry: "text" } },
  events: { key: ["update_id", "sequence"], columns: { update_id, sequence: "number", event: "text" } },
  resources: {
    key: ["key"],
    indexes: ["stack_id"],
    columns: { key: "text", stack_id, urn: "text", type: "text", id: "text" },
  },
  search_terms: {
    key: ["term", "resource"],
    indexes: ["resource"],
    columns: { term: "text", resource: { belongsTo: "resources.key" } },
  },
  stack_references: { key: ["stack_id", "target"], indexes: ["target"], columns: { stack_id, target: "text" } },
  exports: {
    key: ["stack_id", "token_id"],
    columns: { stack_id, token_id: "text", revision: "number", time: "number" },
  },
  answers: { key: ["key"], columns: { key: "text", answer: "text?", time: "number" } },
  members: {
    key: ["name"],
    columns: {
      name: "text",
      identity: "text?",
      groups: "text",
      provider_groups: "text",
      disabled: "number",
      last_sign_in: "number?",
    },
  },
  grants: {
    key: ["id"],
    unique: ["kind", "name", "role", "stacks"],
    columns: { id: "text", kind: "text", name: "text", role: "text", stacks: "text" },
  },
  tokens: {
    key: ["id"],
    unique: ["hash"],
    indexes: ["member"],
    columns: {
      id: "text",
      hash: "text",
      kind: "text",
      name: "text",
      member: "text?",
      parent: "text?",
      role: "text",
      stacks: "text",
      created_by: "text",
      created: "number",
      expires: "number?",
      revoked: "number?",
    },
  },
  trusts: {
    key: ["id"],
    columns: {
      id: "text",
      issuer: "text",
      audience: "text",
      subject: "text",
      claims: "text",
      role: "text",
      stacks: "text",
    },
  },
  policies: {
    key: ["name"],
    columns: { name: "text", version: "number", version_tag: "text", stacks: "text", config: "text", archive: "text" },
  },
  audit: {
    key: ["id"],
    indexes: ["stack id", "actor id", "action id", "time"],
    columns: {
      id: "serial",
      time: "number",
      actor: "text",
      token_id: "text?",
      action: "text",
      stack: "text?",
      address: "text",
      details: "text",
    },
  },
};

/** PostgreSQL must order texts by their bytes, as SQLite does, or a range would not hold all that share a prefix. */
const SQL_TYPES = {
  sqlite: { text: "text", number: "integer", serial: "integer" },
  postgres: { text: 'text collate "C"', number: "bigint", serial: "bigserial" },
};

function sqlTypeOf(column: Column, kind: DatabaseKind): string {
  if (column === "serial") return SQL_TYPES[kind].serial;
  return column === "number" || column === "number?" ? SQL_TYPES[kind].number : SQL_TYPES[kind].text;
}

function constrain(builder: ColumnDefinitionBuilder, column: Column): ColumnDefinitionBuilder {
  if (typeof column === "object") return builder.notNull().references(column.belongsTo).onDelete("cascade");
  return column.endsWith("?") ? builder : builder.notNull();
}

async function createTable(db: Kysely<unknown>, kind: DatabaseKind, name: string, table: Table): Promise<void> {
  let builder: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const [columnName, column] of Object.entries(table.columns)) {
    builder = builder.addColumn(columnName, sql.raw(sqlTypeOf(column, kind)), (it) => constrain(it, column));
  }
  builder = builder.addPrimaryKeyConstraint(`${name}_key`, [...table.key]);
  if (table.unique) builder = builder.addUniqueConstraint(`${name}_unique`, [...table.unique]);
  await builder.execute();
  for (const columns of (table.indexes ?? []).map((index) => index.split(" "))) {
    await db.schema
      .createIndex([name, "by", ...columns].join("_"))
      .on(name)
      .columns(columns)
      .execute();
  }
}

const AUDIT_ONLY_GROWS = {
  sqlite: ["update", "delete"].map(
    (change) => `create trigger audit_no_${change} before ${change} on audit
      begin select raise(abort, 'The audit log only grows.'); end`,
  ),
  postgres: [
    `create function refuse_audit_change() returns trigger language plpgsql
      as $$ begin raise exception 'The audit log only grows.'; end $$`,
    `create trigger audit_only_grows before update or delete or truncate on audit
      for each statement execute function refuse_audit_change()`,
  ],
};

export async function createFirstSchema(db: Kysely<unknown>, kind: DatabaseKind): Promise<void> {
  for (const [name, table] of Object.entries(TABLES)) await createTable(db, kind, name, table);
  for (const statement of AUDIT_ONLY_GROWS[kind]) await sql.raw(statement).execute(db);
}
