import { Migrator, type Kysely, type Migration } from "kysely";
import { UserError } from "../error-codes.js";
import { createFirstSchema } from "./first-schema.js";
import type { Database, DatabaseKind } from "./tables.js";

const STEPS: readonly ((db: Kysely<unknown>, kind: DatabaseKind) => Promise<void>)[] = [createFirstSchema];

export const SCHEMA_VERSION: number = STEPS.length;

const nameOf = (version: number): string => String(version).padStart(4, "0");

function migratorFor(db: Database, kind: DatabaseKind): Migrator {
  const migrations = STEPS.map((step, index): [string, Migration] => [
    nameOf(index + 1),
    { up: (within) => step(within, kind) },
  ]);
  return new Migrator({ db, provider: { getMigrations: async () => Object.fromEntries(migrations) } });
}

/** Replicas that start together take turns. */
export async function migrate(db: Database, kind: DatabaseKind, version: number = SCHEMA_VERSION): Promise<void> {
  const { error } = await migratorFor(db, kind).migrateTo(nameOf(version));
  if (!error) return;
  if (!(error instanceof Error) || !error.message.startsWith("corrupted migrations")) throw error;
  throw new UserError("The database was written by a later version of the server.", {
    code: "server/database",
    fix: "Run that version, or restore a backup that this one made.",
  });
}
