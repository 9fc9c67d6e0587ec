// The results of work in flight that a service could not take. They wait on local disk, as a checkpoint.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isObject, pulumiHome } from "@purlin/support";
import { replaceFile } from "@purlin/support/files";
import type { Deployment } from "../checkpoint/deployment.js";
import { formatCheckpoint, parseStateDocument } from "../checkpoint/document.js";
import { unseal } from "../checkpoint/sealing.js";
import { hashOf } from "../journal/format.js";
import { AesCrypter, KEY_BYTES } from "../secrets/crypter.js";
import { unwrapKey } from "../secrets/lineage.js";
import type { SecretsManager } from "../secrets/model.js";
import type { WireDeployment } from "../service-api.js";
import type { Hold } from "./hold.js";
import { ServiceCrypter } from "./key.js";
import type { Lease } from "./lease.js";
import type { ServicePlace } from "./place.js";
import { unlessStatus } from "./refusal.js";
import { toWireDeployment } from "./wire.js";

const FORMAT_VERSION = 1;

export function unsavedFolder({ client, path }: ServicePlace): string {
  return join(pulumiHome(client.context), "unsaved", hashOf(client.address + path).slice(0, 16));
}

/** A service that is down cannot encrypt, so it wraps a key for that beforehand. */
export async function keyForOutages(secrets: SecretsManager): Promise<SecretsManager> {
  const { type, state } = secrets.provider;
  if (type !== "service") return secrets;
  const crypter = new AesCrypter(randomBytes(KEY_BYTES));
  const encryptedkey = await crypter.wrapKeyWith(await secrets.unlock());
  return { provider: { type, state: { ...state, encryptedkey } }, unlock: async () => crypter };
}

export class UnsavedResults {
  /** Set once it has been written. */
  file: string | undefined;

  constructor(
    private readonly place: ServicePlace,
    private readonly lease: Pick<Lease, "version" | "route">,
    private readonly secrets: SecretsManager,
  ) {}

  async keep(deployment: Deployment): Promise<void> {
    const { place, secrets } = this;
    const { version: update, route } = this.lease;
    const document = {
      deployment: { ...deployment, secretsProvider: secrets.provider },
      checkpointFields: { unsaved: { version: FORMAT_VERSION, update, route } },
    };
    const file = join(unsavedFolder(place), `update-${update}.json`);
    replaceFile(file, await formatCheckpoint(place.ref.fullName, document, secrets), { private: true });
    this.file = file;
  }

  discard(): void {
    if (this.file) rmSync(this.file, { force: true });
  }
}

async function underStackKey({ client, path }: ServicePlace, deployment: Deployment): Promise<WireDeployment> {
  const { encryptedkey, ...state } = deployment.secretsProvider?.state ?? {};
  if (deployment.secretsProvider?.type !== "service") return toWireDeployment(deployment);
  const crypter = new ServiceCrypter(client, path);
  const snapshot = await unseal(deployment.snapshot, await unwrapKey(String(encryptedkey), crypter));
  const secrets = { provider: { type: "service", state }, unlock: async () => crypter };
  return toWireDeployment({ ...deployment, snapshot }, secrets);
}

async function followsLatestState(hold: Hold, unsaved: unknown): Promise<boolean> {
  if (!isObject(unsaved) || unsaved.version !== FORMAT_VERSION) return false;
  const { client, path } = hold.place;
  // A stack that was removed and made again may have come to the same version, but never had this update.
  const update = await unlessStatus([404], client.call("GET", `${path}/${String(unsaved.route)}`));
  return update !== undefined && hold.isUnchangedSince(Number(unsaved.update));
}

/** Saves what an earlier run on this machine could not, unless the stack has changed since. */
export async function takeUpUnsavedResults(hold: Hold): Promise<void> {
  const { place } = hold;
  const { notice } = place.client.context;
  const folder = unsavedFolder(place);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^update-\d+\.json$/.test(name)) : [];
  for (const file of names.map((name) => join(folder, name))) {
    const { deployment, checkpointFields } = parseStateDocument(readFileSync(file), file);
    if (await followsLatestState(hold, checkpointFields.unsaved)) {
      await hold.save({ state: await underStackKey(place, deployment) });
      rmSync(file, { force: true });
      notice?.("Recovered the steps of an update that did not finish.");
    } else {
      notice?.(
        `An earlier update could not save its last steps, and the stack has changed since. They are in ${file}\n` +
          "Import the resources in it that the stack lacks, and then remove the file.",
      );
    }
  }
}
