import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import { errorDetail, RpcCode, RpcError } from "@purlin/protocol/rpc";
import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { deployed, TestStack, type Outcome } from "../test-support/stack.js";

function textsOf({ events }: Outcome) {
  return events.flatMap((event) => {
    if (event.type === "output") return [event.text];
    return event.type === "diagnostic" ? [event.message] : [];
  });
}

test("outputs are secret when their inputs are, or when the option names them", async () => {
  const stack = await deployed((p) => p.item("a", { value: "hunter2" }));
  await stack.up((p) => p.item("a", { value: new Secret("hunter2") }, { additionalSecretOutputs: ["arn", "absent"] }));
  expect(stack.get("a").outputs).toEqual({ value: new Secret("hunter2"), arn: new Secret("arn:a-1") });
});

test("a provider's setting is secret when the option names it", async () => {
  const stack = await deployed((p) => p.provider("p", { token: "hunter2" }, { additionalSecretOutputs: ["token"] }));
  const token = new Secret("hunter2");
  expect(stack.get("p")).toMatchObject({ inputs: { token }, outputs: { token } });
});

test("secrets of config, state and inputs are masked in logs, and in output however it is cut", async () => {
  const stack = await deployed((p) => p.item("old", { value: new Secret("from-state") }));
  const config = { values: { "proj:pw": "from-config" }, secretKeys: ["proj:pw"] };
  const result = await stack.preview(
    async (p) => {
      await p.item("a", { value: new Secret("from-input") });
      await p.context.engine.log({ severity: "warning", message: "from-state, from-config" });
      for (const piece of ["say from-", "input\nand from-con", "fig"]) p.context.onOutput("stdout", piece);
    },
    { config },
  );
  expect(textsOf(result)).toEqual(["[secret], [secret]", "say [secret]\n", "and [secret]\n"]);
});

test("a provider's error that quotes a secret is masked, in the state too", async () => {
  const stack = new TestStack();
  const detail = errorDetail(ErrorResourceInitFailed, { id: "x", reasons: ["bad password hunter2"] });
  stack.cloud.overrides = { create: () => Promise.reject(new RpcError(RpcCode.unknown, "hunter2", [detail])) };
  const result = await stack.up((p) => p.item("a", { value: new Secret("hunter2") }));
  expect(result.errorText).toContain("bad password [secret]");
  expect([textsOf(result).join().includes("hunter2"), stack.get("a").initErrors]).toEqual([
    false,
    ["bad password [secret]"],
  ]);
});
