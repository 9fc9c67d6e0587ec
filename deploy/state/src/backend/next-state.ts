// What every backend does to a state before it stores it.
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import type { Deployment } from "../checkpoint/deployment.js";
import { isInTheClear, snapshotHolds } from "../checkpoint/sealing.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { UserError } from "../error-codes.js";
import type { Keyring, SecretsManager } from "../secrets/model.js";
import { listIntegrityProblems, type Snapshot } from "../snapshot/index.js";
import type { Migration, SaveOptions, StackState } from "./model.js";

export function requireIntegrity(snapshot: Snapshot): void {
  const problems = listIntegrityProblems(snapshot);
  if (!problems) return;
  throw new UserError(`The state would not be valid, so it was not saved:\n${problems}`, { code: "state/integrity" });
}

export function migrationOf(state: StackState): Migration | undefined {
  return state instanceof DeploymentState ? state.deployment.migration : undefined;
}

export function withMigration(deployment: Deployment, { migration }: Pick<SaveOptions, "migration">): Deployment {
  return migration === undefined ? deployment : { ...deployment, migration: migration ?? undefined };
}

export function withoutMigration(state: StackState): StackState {
  const isMarked = state instanceof DeploymentState && state.deployment.migration;
  return isMarked ? new DeploymentState(withMigration(state.deployment, { migration: null })) : state;
}

/** A state from elsewhere, to take the place of `own`, and the key to save it with. It is decrypted only if it must be. */
export async function prepareReplacement(
  own: Deployment,
  state: StackState,
  keyring: Keyring,
  given: SecretsManager | undefined,
): Promise<{ deployment: Deployment; secrets: SecretsManager | undefined }> {
  const provider = own.secretsProvider ?? state.secretsProvider;
  let secrets = given ?? (provider && keyring.open(provider));
  const isSameKey = keyIdentity(secrets?.provider) === keyIdentity(state.secretsProvider);
  const snapshot = isSameKey && secrets ? state.sealed() : await state.snapshot(keyring);
  if (snapshotHolds(snapshot, isInTheClear)) secrets ??= await keyring.create();
  const rest = state instanceof DeploymentState ? state.deployment : own;
  return { deployment: { ...rest, snapshot, migration: own.migration }, secrets };
}
