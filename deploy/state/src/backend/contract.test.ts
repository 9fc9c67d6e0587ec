import { scratch } from "../../../../test/support/files.js";
import { FileStore } from "../stores/file.js";
import { describeBackendContract } from "../test-support/backend-contract.js";
import { MemoryStore, outage } from "../test-support/stacks.js";

describeBackendContract("file", { open: () => new FileStore(scratch()) });

let period = 0;
let exchanges = 0;

function flakyMemory() {
  const store = new MemoryStore();
  store.before = store.after = () => {
    if (period > 0 && ++exchanges % period === 0) throw outage();
  };
  return store;
}

describeBackendContract("memory", { open: flakyMemory, faults: { dropEvery: (count) => (period = count) } });
