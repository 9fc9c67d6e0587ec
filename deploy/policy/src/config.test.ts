import { join } from "node:path";
import { AnalyzerInfo } from "@purlin/protocol/messages";
import { complete } from "@purlin/protocol/wire";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { readConfigFile, resolveConfig } from "./config.js";

const info = complete(AnalyzerInfo, {
  name: "rules",
  policies: [
    { name: "tags", enforcementLevel: "advisory" },
    {
      name: "size",
      enforcementLevel: "mandatory",
      configSchema: {
        properties: { limit: { type: "integer", default: 5 }, unit: { type: "string" } },
        required: ["unit"],
      },
    },
  ],
  initialConfig: { size: { enforcementLevel: "mandatory", properties: { unit: "GB" } } },
});
const source = (value) => ({ value, locate: (path) => ({ file: path.join("/") }) });

test("settings are the defaults, then the pack's own, then the user's", async () => {
  expect(
    await resolveConfig(info, source({ all: "remediate", size: { enforcementLevel: "advisory", extra: 1 } })),
  ).toEqual({
    tags: { enforcementLevel: "remediate", properties: {} },
    size: { enforcementLevel: "advisory", properties: { limit: 5, unit: "GB", extra: 1 } },
  });
});

test("a disabled policy needs no settings", async () => {
  const bare = { ...info, initialConfig: {} };
  await expect(resolveConfig(bare, undefined)).rejects.toThrow("required property 'unit'");
  await expect(resolveConfig(bare, source({ size: "disabled" }))).resolves.toHaveProperty("size");
});

test.each([
  [{ sise: "disabled" }, 'sise: The policy pack "rules" has no policy "sise".\nDid you mean "size"?'],
  [{ size: "mandatroy" }, 'Did you mean "mandatory"?'],
  [{ size: ["advisory"] }, '["advisory"] is not an enforcement level'],
  [{ size: null }, "null is not an enforcement level"],
  [{ size: { limit: "big" } }, 'size/limit: The setting "limit" of the policy "size" must be integer.'],
  [{ size: { limits: 1 } }, 'Did you mean "limit"?'],
  [{ tags: { enforcementlevel: "mandatory" } }, 'Did you mean "enforcementLevel"?'],
  [{ all: { limit: 1 } }, '"all" takes only an enforcement level'],
])("%j is refused at its place", async (value, message) => {
  await expect(resolveConfig(info, source(value))).rejects.toThrow(message);
});

test("an empty file is refused, and an empty object is not", () => {
  const folder = scratch();
  writeFiles(folder, {
    "blank.json": "\n",
    "notes.yaml": "# all: { enforcementLevel: mandatory }\n",
    "none.json": "{}",
  });
  for (const name of ["blank.json", "notes.yaml"]) expect(() => readConfigFile(join(folder, name))).toThrow(/is empty/);
  expect(readConfigFile(join(folder, "none.json")).value).toEqual({});
});
