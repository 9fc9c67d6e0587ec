import { createHmac, timingSafeEqual } from "node:crypto";
import type { Database } from "../database/tables.js";
import { UserError } from "../error-codes.js";
import type { StorageOptions } from "../options.js";
import { Refusal } from "../refusal.js";
import { checkConfiguredKey, configuredPlace, createMasterKey, openMasterKey } from "./master-key.js";
import type { MasterKey, MasterKeyRecord } from "./master-key.js";
import { newKey } from "./sealing.js";

export const MASTER_KEY_SETTING = "master-key";

export type SignedFor = "lease" | "form" | "pack" | "sign-in";

async function readRecord(db: Database): Promise<string | undefined> {
  const query = db.selectFrom("settings").select("value").where("name", "=", MASTER_KEY_SETTING);
  return (await query.executeTakeFirst())?.value;
}

/** Until the transaction ends, nobody else can rotate the master key or wrap a key with it. */
export async function holdRecord(db: Database): Promise<string> {
  const touch = db.updateTable("settings").set((row) => ({ value: row.ref("value") }));
  return (await touch.where("name", "=", MASTER_KEY_SETTING).returning("value").executeTakeFirstOrThrow()).value;
}

async function createRecord(db: Database, options: StorageOptions): Promise<string> {
  const place = configuredPlace(options);
  if (!place) {
    throw new UserError("A new database needs a master key.", {
      code: "server/master-key",
      fix: "Pass --master-key with a file, which is made if it is missing, or with the URL of a key service.",
    });
  }
  const { source, master } = await createMasterKey(place, options);
  const record: MasterKeyRecord = { source, signingKey: await master.wrap(newKey()) };
  const insert = db.insertInto("settings").values({ name: MASTER_KEY_SETTING, value: JSON.stringify(record) });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
  return (await readRecord(db))!;
}

/** The keys of stacks, and signatures that every replica accepts. */
export class Keys {
  private constructor(
    private readonly options: StorageOptions,
    private readonly signingKey: Buffer,
    private opened: { readonly record: string; readonly master: MasterKey },
    /** Where the master key was found at the start. */
    readonly masterKeyPlace: string,
  ) {}

  static async open(db: Database, options: StorageOptions): Promise<Keys> {
    const record = (await readRecord(db)) ?? (await createRecord(db, options));
    const parsed = JSON.parse(record) as MasterKeyRecord;
    await checkConfiguredKey(parsed, options);
    const { master, signingKey, place } = await openMasterKey(parsed, options);
    return new Keys(options, signingKey, { record, master }, place);
  }

  /** A new key, wrapped. Store it in the same transaction. */
  async newStackKey(db: Database): Promise<string> {
    return (await this.masterOf(await holdRecord(db))).wrap(newKey());
  }

  async stackKey(db: Database, stack: { readonly key: string }): Promise<Buffer> {
    const known = await this.opened.master.unwrap(stack.key);
    const key = known ?? (await (await this.masterOf((await readRecord(db))!)).unwrap(stack.key));
    if (key) return key;
    throw new Refusal(503, "The master key is being rotated. Try again.");
  }

  sign(purpose: SignedFor, text: string): string {
    return createHmac("sha256", this.signingKey).update(`${purpose}\n${text}`).digest("hex");
  }

  verify(purpose: SignedFor, text: string, signature: unknown): boolean {
    const [expected, given] = [Buffer.from(this.sign(purpose, text)), Buffer.from(String(signature))];
    return expected.length === given.length && timingSafeEqual(expected, given);
  }

  private async masterOf(record: string): Promise<MasterKey> {
    if (record === this.opened.record) return this.opened.master;
    const { master } = await openMasterKey(JSON.parse(record) as MasterKeyRecord, this.options);
    this.opened = { record, master };
    return master;
  }
}
