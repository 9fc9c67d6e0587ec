import { Secret } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { system } from "./test-support/system.js";

test.each([
  [{}, /^.{32}$/],
  [{ length: 4 }, /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[^a-zA-Z\d]).{4}$/],
  [{ length: 200, special: false }, /^[a-zA-Z\d]{200}$/],
])("makes a secret for %j, which a refresh keeps and a change replaces", async (inputs, pattern) => {
  const { password } = await system();
  const made = await password.create(inputs);
  expect((made.outputs.result as Secret).value).toMatch(pattern);
  expect(await password.read(made)).toStrictEqual(made);
  expect(await password.diff(made, { ...inputs, keepers: { year: "2" } })).toMatchObject({ replaces: ["keepers"] });
});

test("is imported from a variable, never from the ID itself", async () => {
  const { password } = await system(undefined, { OLD: "hunter2" });
  const imported = await password.read({ id: "env:OLD" });
  expect(imported?.outputs).toStrictEqual({ length: 7, special: false, result: new Secret("hunter2") });
  await expect(password.read({ id: "hunter2" })).rejects.toThrow(/import it as env:NAME/);
  await expect(password.check({ length: 3 })).rejects.toThrow(/from 4 to 4096/);
});
