import { vi } from "vitest";
import { describeFaultSweep } from "../../../deploy/automation/src/test-support/fault-sweep.js";
import { FileStore } from "../../../deploy/state/src/stores/file.js";
import { MemoryStore } from "../../../deploy/state/src/test-support/stacks.js";
import { scratch } from "../../support/files.js";

vi.mock("node:crypto", async (importOriginal) => {
  const { withQuickKeys } = await import("../../support/quick-keys.js");
  return withQuickKeys(await importOriginal());
});

describeFaultSweep("an object store", { open: () => new MemoryStore() });
describeFaultSweep("the file store", { open: () => new FileStore(scratch()), isDisk: true });
