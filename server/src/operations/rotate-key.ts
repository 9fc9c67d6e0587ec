import { SERVER } from "../access/rights.js";
import { audit } from "../audit.js";
import { withExistingDatabase } from "../database/open.js";
import { UserError } from "../error-codes.js";
import { holdRecord, MASTER_KEY_SETTING } from "../keys/keys.js";
import { createMasterKey, describeSource, openMasterKey, type MasterKeyRecord } from "../keys/master-key.js";
import type { StorageOptions } from "../options.js";

/** Wraps every stack's key anew, in one transaction. No secret is encrypted again, and servers may keep running. */
export function rotateMasterKey(options: StorageOptions, newKey: string): Promise<number> {
  return withExistingDatabase(options, (database) =>
    database.transaction().execute(async (db) => {
      const before = JSON.parse(await holdRecord(db)) as MasterKeyRecord;
      const { master: old, signingKey } = await openMasterKey(before, options);
      const { master, source } = await createMasterKey(newKey, options);
      if (await master.unwrap(before.signingKey)) {
        throw new UserError(`${describeSource(source)} holds the master key that is in use.`, {
          code: "server/master-key",
          fix: "Name a file that does not exist yet, or a key service.",
        });
      }
      const stacks = await db.selectFrom("stacks").select(["id", "key"]).orderBy("name").execute();
      for (const stack of stacks) {
        const key = await old.unwrap(stack.key);
        if (!key)
          throw new UserError(`The key of the stack with ID ${stack.id} is damaged.`, { code: "server/master-key" });
        await db
          .updateTable("stacks")
          .set({ key: await master.wrap(key) })
          .where("id", "=", stack.id)
          .execute();
      }
      const after: MasterKeyRecord = { source, signingKey: await master.wrap(signingKey) };
      await db
        .updateTable("settings")
        .set({ value: JSON.stringify(after) })
        .where("name", "=", MASTER_KEY_SETTING)
        .execute();
      await audit({ db, caller: SERVER, address: "" }, "master-key.rotate", undefined, { to: describeSource(source) });
      return stacks.length;
    }),
  );
}
