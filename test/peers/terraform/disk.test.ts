// Four providers in one program, each from another kind of source, checked on the disk.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { mirrorOf, terraformStack } from "../../support/terraform-stack.js";
import { providerBinary, startProviderRegistry } from "../../support/terraform.js";

const PROGRAM = `
import * as local from "@pulumi/local";
import * as random from "@pulumi/random";
import * as time from "@pulumi/time";
import * as tls from "@pulumi/tls";

const pet = new random.Pet("pet", { length: 2, keepers: { release_name: "one" } });
const password = new random.Password("password", { length: 24, special: false });
const expiry = new time.Offset("expiry", { baseRfc3339: "2030-01-01T00:00:00Z", offsetDays: 1 });
const key = new tls.PrivateKey("key", { algorithm: "ECDSA", ecdsaCurve: "P256" });
const cert = new tls.SelfSignedCert("cert", {
  privateKeyPem: key.privateKeyPem,
  subjects: [{ commonName: pet.id }],
  allowedUses: ["server_auth"],
  validityPeriodHours: 24,
});
new local.File("certFile", { filename: "out/cert.pem", content: cert.certPem });
new local.SensitiveFile("keyFile", { filename: "out/key.pem", content: key.privateKeyPem, filePermission: "0600" });
new local.File("login", { filename: "out/login", content: password.result.apply((text) => "admin:" + text) });
const note = new local.File("note", { filename: "out/expiry", content: expiry.rfc3339 });

export const name = pet.id;
export const secret = password.result;
export const publicKey = tls.getPublicKeyOutput({ privateKeyPem: key.privateKeyPem }).publicKeyPem;
export const readBack = local.getFileOutput({ filename: note.id.apply(() => "out/expiry") }).content;
`;

let registry;
let stack;
const certificate = () => new X509Certificate(stack.read("out/cert.pem"));

beforeAll(async () => {
  registry = await startProviderRegistry();
  await registry.publishReal("random");
  await registry.publishReal("local");
  const env = { PURLIN_TERRAFORM_MIRROR: await mirrorOf("tls") };
  stack = await terraformStack({ "index.ts": PROGRAM }, { env, folder: "my infra #2" });
  cpSync(await providerBinary("time"), join(stack.dir, "bin/terraform-provider-time_v0.14.0"));
  await stack.add(`${registry.host}/hashicorp/random`);
  await stack.add(`${registry.host}/hashicorp/local`, "~> 2.5");
  await stack.add("hashicorp/tls");
  await stack.add("./bin/terraform-provider-time_v0.14.0");
});

afterAll(() => registry?.close());

test("a preview plans everything and makes nothing", async () => {
  expect(Object.values(await stack.planned())).toEqual(Array(9).fill("create"));
  expect(existsSync(join(stack.dir, "out"))).toBe(false);
});

test("up carries values between the providers, and keeps secrets out of state and off the screen", async () => {
  const { output } = await stack.up();
  const { name, secret, publicKey, readBack } = await stack.outputs();
  expect(certificate().subject).toBe(`CN=${name}`);
  expect(certificate().checkPrivateKey(createPrivateKey(stack.read("out/key.pem")))).toBe(true);
  expect(certificate().publicKey.export({ type: "spki", format: "pem" })).toBe(publicKey);
  expect(statSync(join(stack.dir, "out/key.pem")).mode & 0o777).toBe(0o600);
  expect([stack.read("out/login"), readBack]).toEqual([`admin:${secret}`, "2030-01-02T00:00:00Z"]);
  const exposed = output + JSON.stringify(await stack.resources());
  for (const hidden of [secret, "PRIVATE KEY", stack.home, stack.dir]) expect(exposed).not.toContain(hidden);
  expect(output).toMatch(/publicKey\s*: \[secret\]/);
  await stack.expectNoChanges();
});

test("an update and a replacement reach the files", async () => {
  const before = certificate().subject;
  stack.edit(["offsetDays: 1", "offsetDays: 2"], ['release_name: "one"', 'release_name: "two"']);
  const replaced = { pet: "replace", cert: "replace", certFile: "replace", note: "replace" };
  expect(await stack.planned()).toEqual({ expiry: "update", ...replaced });
  await stack.up();
  expect(stack.read("out/expiry")).toBe("2030-01-03T00:00:00Z");
  expect(certificate().subject).not.toBe(before);
});

test("a refresh finds files that were removed or changed, and up mends them", async () => {
  const login = stack.read("out/login");
  rmSync(join(stack.dir, "out/cert.pem"));
  stack.write({ "out/login": "changed" });
  await stack.refresh();
  expect(await stack.planned()).toEqual({ certFile: "create", login: "create" });
  await stack.up();
  expect([stack.read("out/login"), existsSync(join(stack.dir, "out/cert.pem"))]).toEqual([login, true]);
});

test("imported resources come with code that changes nothing", async () => {
  await stack.adopt("random:index/integer:Integer", "port", "8080,1024,65535");
  await stack.adopt("time:index/static:Static", "launch", "2020-02-12T06:36:13Z");
  await stack.expectNoChanges();
  const port = (await stack.resources()).find(({ urn }) => urn.endsWith("::port"));
  expect(port.outputs).toMatchObject({ result: 8080, min: 1024 });
});

test("install restores the packages on a new machine, and leaves the pins alone", async () => {
  const pins = stack.read("terraform-providers.lock.json");
  for (const path of [stack.home, join(stack.dir, "sdks"), join(stack.dir, "node_modules/@pulumi")]) {
    rmSync(path, { recursive: true });
  }
  // The packages are linked without an installer, and a real one would look for Purlin in the public registry.
  stack.write({ "tools/npm": "#!/bin/sh\n" });
  stack.env.PATH = [join(stack.dir, "tools"), stack.env.PATH].join(delimiter);
  await stack.must("install");
  await stack.must("stack", "select", "dev");
  expect(stack.read("terraform-providers.lock.json")).toBe(pins);
  await stack.expectNoChanges();
});

test("destroy needs only the state", async () => {
  const project = readFileSync(join(stack.dir, "Pulumi.yaml"), "utf8").split("packages:")[0];
  for (const path of ["sdks", "bin", "index.ts", "terraform-providers.lock.json"]) {
    rmSync(join(stack.dir, path), { recursive: true });
  }
  stack.write({ "Pulumi.yaml": project });
  await stack.destroy();
  expect(await stack.resources()).toEqual([]);
  for (const file of ["cert.pem", "key.pem", "login", "expiry"])
    expect(existsSync(join(stack.dir, "out", file))).toBe(false);
});
