import { ROOT_STACK_TYPE } from "@purlin/protocol/urn";
import { someSpecial, type PropertyMap } from "@purlin/protocol/values";
import type { ExportedDeployment, StackState } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { Crypter, Keyring, SecretsProvider } from "../secrets/model.js";
import type { PendingOperation, Snapshot } from "../snapshot/index.js";
import { encodeDeployment, updatedAt, type Deployment } from "./deployment.js";
import { parseStateDocument } from "./document.js";
import { isSealed, snapshotHolds, unseal, unsealResources } from "./sealing.js";
import { inTheClear, withCiphertext, type WriteSecret } from "./values.js";

/** A secret that was read as plain text, which only an exported file has, is written the same way. */
const asRead: WriteSecret = (secret) => (isSealed(secret) ? withCiphertext(secret.ciphertext) : inTheClear(secret));

export class DeploymentState implements StackState {
  constructor(
    readonly deployment: Deployment,
    private readonly interrupted: readonly PendingOperation[] = deployment.snapshot.pendingOperations,
  ) {}

  get secretsProvider(): SecretsProvider | undefined {
    return this.deployment.secretsProvider;
  }

  get updatedAt(): Date | undefined {
    return updatedAt(this.deployment);
  }

  get resourceCount(): number {
    return this.sealed().resources.length;
  }

  sealed(): Snapshot {
    return this.deployment.snapshot;
  }

  async snapshot(keyring: Keyring): Promise<Snapshot> {
    const sealed = this.sealed();
    return snapshotHolds(sealed, isSealed) ? unseal(sealed, await this.unlock(keyring)) : sealed;
  }

  async outputs(keyring?: Keyring): Promise<PropertyMap> {
    const root = this.sealed().resources.find(({ type, parent }) => type === ROOT_STACK_TYPE && !parent);
    if (!root || !keyring || !someSpecial(root.outputs, isSealed)) return root?.outputs ?? {};
    const [opened] = await unsealResources([root], await this.unlock(keyring));
    return opened!.outputs;
  }

  async export(keyring?: Keyring): Promise<ExportedDeployment> {
    if (!keyring) return encodeDeployment(this.deployment, asRead);
    return encodeDeployment({ ...this.deployment, snapshot: await this.snapshot(keyring) }, inTheClear);
  }

  withoutRunningOperations(): StackState {
    const pendingOperations = this.interrupted;
    return new DeploymentState({ ...this.deployment, snapshot: { ...this.sealed(), pendingOperations } });
  }

  private unlock(keyring: Keyring): Promise<Crypter> {
    if (this.secretsProvider) return keyring.open(this.secretsProvider).unlock();
    throw new UserError('The state has encrypted values, but no "secrets_providers" to say with which key.', {
      code: "state/damaged",
    });
  }
}

/** Reads what `stack export` printed, or a checkpoint or backup from a backend. */
export function parseDeployment(bytes: Buffer, fileName: string): StackState {
  return new DeploymentState(parseStateDocument(bytes, fileName).deployment);
}
