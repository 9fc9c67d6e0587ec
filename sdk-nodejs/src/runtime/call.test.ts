import { toSignatureForm, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Lab } from "../test-support/deploy.js";

test.each([
  ["a preview", true, UNKNOWN_TEXT],
  ["an update", false, "lab-id"],
])("in %s, a provider's method names it by the ID that the engine has for it", async (_name, dryRun, id) => {
  const receivers = [];
  const call = ({ args }) => void receivers.push(toSignatureForm(args.__self__));
  const program = () => {
    const lab = new Lab("lab");
    purlin.runtime.call("pulumi:providers:lab/describe", { __self__: lab }, lab);
  };
  expect((await deploy(program, { dryRun, monitor: { call } })).errors).toEqual([]);
  expect(receivers).toMatchObject([{ id }]);
});
