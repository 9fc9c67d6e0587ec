import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { waitUntil } from "../../support/process.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary, startProviderRegistry } from "../../support/terraform.js";

function expectClearError({ code, output }, message) {
  expect(output).toMatch(message);
  expect(output).not.toMatch(/^\s+at .*\.js:\d+/m);
  expect(code).not.toBe(0);
}

test("a file that is not a provider and a wrong checksum are refused, and nothing is written", async () => {
  const registry = await startProviderRegistry();
  onTestFinished(() => registry.close());
  const stack = await terraformStack({ "notes.txt": "hello" }, { env: { PURLIN_TERRAFORM_REGISTRY: registry.host } });
  const add = (source) => stack.run("package", "add", "terraform-provider", source);
  expectClearError(await add("./notes.txt"), /notes.txt is not a Terraform provider/);
  expectClearError(await add("/bin/true"), /is not a Terraform provider: it exited with code 0/);
  registry.files.set(await registry.publishReal("random"), "something else");
  expectClearError(await add("hashicorp/random"), /has the checksum zh:\w+, and not zh:\w+/);
  for (const name of ["sdks", "terraform-providers.lock.json"]) expect(existsSync(join(stack.dir, name))).toBe(false);
});

const SLEEPER = `
const time = require("@pulumi/time");
const first = new time.Static("first", {});
new time.Sleep("slow", { createDuration: "30m" }, { dependsOn: [first] });
`;

/** Resolves once the provider is in the middle of making `slow`. */
async function startSleeping() {
  const wrapper = `#!/bin/sh\necho $$ > pid\nexec "${await providerBinary("time")}"\n`;
  const stack = await terraformStack(
    { "index.js": SLEEPER, "terraform-provider-time": wrapper },
    { env: { TF_LOG: "debug" } },
  );
  await stack.add("./terraform-provider-time");
  const running = stack.start("up", "--yes", "--skip-preview");
  await waitUntil("the create of the sleep", () =>
    /Calling provider defined Resource Create.*time_sleep/.test(running.soFar()),
  );
  const exported = async () => JSON.parse((await stack.must("stack", "export")).stdout).deployment;
  return { stack, running, exported };
}

const namesOf = (resources) => resources.map(({ urn }) => urn.split("::").at(-1));

test("a provider that dies during apply loses nothing, and the unfinished create is remembered", async () => {
  const { stack, running, exported } = await startSleeping();
  process.kill(Number(stack.read("pid")), "SIGKILL");
  expectClearError(await running.done, /The Terraform provider time was ended by SIGKILL during a call/);
  const { resources, pending_operations: pending } = await exported();
  expect(namesOf(resources)).toContain("first");
  expect(namesOf(pending.map(({ resource }) => resource))).toEqual(["slow"]);
});

test("a second signal stops the provider in the middle of its work", async () => {
  const { stack, running, exported } = await startSleeping();
  // A signal right after the first is taken for its echo, so they go on until one counts.
  await waitUntil("the end of the run", () => !running.child.kill("SIGINT"));
  expect((await running.done).code).not.toBe(0);
  await waitUntil("the provider's end", () => !existsSync(`/proc/${stack.read("pid").trim()}/fd/1`));
  expect(namesOf((await exported()).resources)).toContain("first");
});
