import * as messages from "@purlin/protocol/messages";
import { describeError } from "../describe-error.js";
import type { StateMigration, StateMigrationResult } from "../resource/state-migrations.js";
import { requireStateMigrations } from "../scope/engine-features.js";
import { errorOf } from "../scope/failures.js";
import { inMigration } from "../scope/in-migration.js";
import type { Scope } from "../scope/scope.js";
import { addCallback } from "./registry.js";

function toResponse(result: StateMigrationResult | undefined): messages.StateMigrationResponseInit {
  if (result === undefined) return {};
  if (!Array.isArray(result?.newState)) {
    throw new Error("A state migration must return { newState, successors }, or undefined to change nothing.");
  }
  return { newState: Buffer.from(JSON.stringify(result.newState)), successors: result.successors };
}

function migrationCallback(scope: Scope, migration: StateMigration): Promise<messages.Callback> {
  return addCallback(scope, messages.StateMigrationRequest, messages.StateMigrationResponse, async (request) => {
    const { urn } = request;
    const oldState = JSON.parse(Buffer.from(request.oldState).toString()) as Record<string, any>[];
    try {
      return toResponse(await inMigration(urn, () => migration({ urn, oldState })));
    } catch (thrown) {
      // Only an error's message reaches the engine, so it is given the user's frames.
      throw new Error(describeError(errorOf(thrown)), { cause: thrown });
    }
  });
}

export async function migrationCallbacks(scope: Scope, migrations: StateMigration[]): Promise<messages.Callback[]> {
  await requireStateMigrations(scope);
  return Promise.all(migrations.map((migration) => migrationCallback(scope, migration)));
}
