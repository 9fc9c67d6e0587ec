import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { goldenModel } from "../../codegen/scripts/generate-golden.js";
import { goModule, inScratchModule, runGo, writeGoPackage } from "../support/go.js";

test.each(["shop", "bridged"])("go vet finds nothing in the golden %s", async (name) => {
  const dir = await goModule();
  writeGoPackage(dir, bindSpec(inScratchModule({ version: "1.0.0", ...(await goldenModel(name)).spec }, name)));
  expect(await runGo(dir, ["go", "vet", "./..."])).toBe("");
});
