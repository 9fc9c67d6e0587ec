import { resolve } from "node:path";
import { defineCommand } from "../../kit/index.js";
import { loadServer, storageFlags, storageOptions } from "./server-package.js";

const { data, database } = storageFlags;

const stacks = (count: number): string => `${count} ${count === 1 ? "stack" : "stacks"}`;

export const backup = defineCommand({
  description: "Servers may keep running. The file does not hold the master key, so keep a copy of that elsewhere.",
  args: "FILE",
  flags: { data, database },
  examples: ["purlin serve backup team.backup --data /var/lib/purlin"],
  async run({ args, flags }, context) {
    const file = resolve(context.cwd, args[0]!);
    const count = await loadServer(context).backUp(storageOptions(flags, context), file);
    context.print(`Saved ${stacks(count)} to ${file}. To restore it, you also need the master key.`);
  },
});

export const restore = defineCommand({
  description:
    "Fills a new folder or an empty database. Then start the server with the master key of the backup's time.",
  args: "FILE",
  flags: { data, database },
  examples: ["purlin serve restore team.backup --data /var/lib/purlin-restored"],
  async run({ args, flags }, context) {
    const count = await loadServer(context).restore(storageOptions(flags, context), resolve(context.cwd, args[0]!));
    context.print(`Restored ${stacks(count)}.`);
    context.notice("To serve them, pass --master-key with the key that was in use when the backup was made.");
  },
});

export const rotateKey = defineCommand({
  description: "KEY is a file, which is made if it is missing, or the URL of a key service. Servers may keep running.",
  args: "KEY",
  flags: storageFlags,
  examples: ["purlin serve rotate-key /etc/purlin/master-2.key --data /var/lib/purlin"],
  async run({ args, flags }, context) {
    const count = await loadServer(context).rotateMasterKey(storageOptions(flags, context), args[0]!);
    context.print(`The keys of ${stacks(count)} are now under the new master key.`);
    context.notice("Back up the new key, and change --master-key if you pass it. Earlier backups need the old key.");
  },
});
