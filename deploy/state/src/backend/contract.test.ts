import { scratch } from "../../../../test/support/files.js";
import { remoteKey } from "../secrets/test-support/remote-key.js";
import { FileStore } from "../stores/file.js";
import { describeStoreContract } from "../test-support/store-contract.js";
import { MemoryStore, outage } from "../test-support/stacks.js";

describeStoreContract("file", { open: () => new FileStore(scratch()) });

let period = 0;
let exchanges = 0;

function flakyMemory() {
  const store = new MemoryStore();
  store.before = store.after = () => {
    if (period > 0 && ++exchanges % period === 0) throw outage();
  };
  return store;
}

describeStoreContract("memory", {
  open: flakyMemory,
  keys: remoteKey(),
  faults: { dropEvery: (count) => (period = count) },
});
