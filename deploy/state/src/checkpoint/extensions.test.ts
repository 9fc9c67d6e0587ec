import { expect, test } from "vitest";
import { decodeDeployment, encodeDeployment } from "./deployment.js";
import { inTheClear } from "./values.js";

const resource = (name: string, extensionRef?: string) => ({
  urn: `urn:pulumi:dev::proj::addon:index:Widget::${name}`,
  custom: true,
  type: "addon:index:Widget",
  ...(extensionRef && { extensionRef }),
});
const extension = { name: "addon", version: "1.0.0", value: "AA==" };
const stored = { resources: [resource("a", "hash"), resource("b", "hash")], extensions: { hash: extension } };
const read = decodeDeployment({ version: 4, features: ["extensionParameterization"] }, stored);
const written = (resources) =>
  JSON.parse(JSON.stringify(encodeDeployment({ ...read, snapshot: { resources, pendingOperations: [] } }, inTheClear)));

test("an extension is listed once, under the feature that Pulumi looks for", () => {
  expect(read.snapshot.resources[1].extension).toEqual(extension);
  const { version, features, deployment } = written(read.snapshot.resources);
  expect([version, features]).toEqual([4, ["extensionParameterization"]]);
  expect({ resources: deployment.resources, extensions: deployment.extensions }).toEqual(stored);
});

test("it goes with its last resource, so that an older Pulumi can read the state again", () => {
  const { version, deployment } = written([]);
  expect([version, deployment.extensions]).toEqual([3, undefined]);
});
