import { expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Group, Item, Lab } from "../test-support/deploy.js";

const stateMigrations = [() => undefined];
const extension = {
  baseProviderName: "lab",
  baseProviderVersion: "1.0.0",
  baseProviderDownloadUrl: "",
  packageName: "more",
  packageVersion: "1.0.0",
  base64Parameter: "",
  extension: true,
};

test.each([
  ["stateMigrations", () => void new Group("a", { stateMigrations })],
  ["envVarMappings", () => void new Lab("a", {}, { envVarMappings: { MINE: "TOKEN" } })],
  ["existsResource", () => ({ found: purlin.runtime.existsResource("lab:index:Item", "a") })],
  ["extension package", () => purlin.runtime.registerPackage(extension)],
])("an engine without %s is named as the reason, and nothing is registered", async (feature, program) => {
  const { errors, requests } = await deploy(program, { monitor: { getDeploymentInfo: undefined } });
  expect(errors).toEqual([expect.stringMatching(new RegExp(`does not support .*${feature}`))]);
  expect(requests.a).toBeUndefined();
});

test.each([
  ["one that is no list", { stateMigrations: stateMigrations[0] }, "must be a list of functions"],
  ["one on a read", { stateMigrations, id: "x" }, "is only read"],
])("a state migration that could not run is refused: %s", async (_name, opts: any, message) => {
  expect((await deploy(() => void new Item("a", {}, opts))).errors).toEqual([expect.stringContaining(message)]);
});

test("a key that Pulumi does not define passes", async () => {
  expect((await deploy(() => void new Group("a", { tier: "gold" } as never))).errors).toEqual([]);
});
