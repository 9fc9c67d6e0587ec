import { expect, test } from "vitest";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const PROGRAM = `
const random = require("@pulumi/random");
const password = new random.Password("password", { length: 12 });
exports.result = password.result;
exports.hash = password.bcryptHash;
exports.read = random.Integer.get("read", "7,1,9").result;
`;

// Between these releases the provider moved to another SDK, and the password's schema went from version 0 to 3.
test("a newer provider upgrades old state and replaces nothing", async () => {
  const stack = await terraformStack({ "index.js": PROGRAM });
  await stack.add(await providerBinary("random", "3.1.0"));
  await stack.up();
  const before = await stack.outputs();
  expect(before).toEqual({ result: expect.any(String), read: 7 });
  await stack.add(await providerBinary("random"));
  await stack.up();
  expect(await stack.outputs()).toEqual({ ...before, hash: expect.stringMatching(/^\$2a\$/) });
  await stack.expectNoChanges();
});
