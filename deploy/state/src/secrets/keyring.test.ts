import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { contextWith } from "../test-support/stacks.js";
import { createKeyring } from "./index.js";
import { startFakeVault } from "./test-support/fake-vault.js";

const home = contextWith();
let provider, ciphertext, passphraseFile, passphrase;

beforeAll(async () => {
  const secrets = await createKeyring(home).create();
  provider = secrets.provider;
  [ciphertext] = await (await secrets.unlock()).encrypt(["é ☃"]);
  const folder = join(home.env.PULUMI_HOME, "passphrases");
  passphraseFile = join(folder, readdirSync(folder)[0]);
  passphrase = readFileSync(passphraseFile, "utf8").trim();
});

const decryptOne = async (unlocking, text) => (await (await unlocking).decrypt([text]))[0];
const decryptWith = (context) => decryptOne(createKeyring(context).open(provider).unlock(), ciphertext);

test("with no passphrase set, a new key gets a random one in a private file, and the user is told once", async () => {
  expect(statSync(passphraseFile).mode & 0o777).toBe(0o600);
  expect(await decryptWith(home)).toBe("é ☃");
  expect(home.notices).toEqual([expect.stringContaining(passphraseFile)]);
  expect(home.notices[0]).not.toContain(passphrase);
});

test("a key that exists never gets a random passphrase", async () => {
  const elsewhere = contextWith();
  await expect(decryptWith(elsewhere)).rejects.toThrow("PULUMI_CONFIG_PASSPHRASE");
  expect(readdirSync(elsewhere.env.PULUMI_HOME)).toEqual([]);
});

test("a passphrase file may have a BOM and CRLF, and must exist", async () => {
  const context = contextWith({ PULUMI_CONFIG_PASSPHRASE_FILE: "pass.txt" });
  await expect(decryptWith(context)).rejects.toThrow("pass.txt, which does not exist");
  writeFileSync(join(context.cwd, "pass.txt"), `\uFEFF${passphrase}\r\n`);
  expect(await decryptWith(context)).toBe("é ☃");
});

test("a wrong passphrase is named by its source", async () => {
  const opening = decryptWith(contextWith({ PULUMI_CONFIG_PASSPHRASE: "" }));
  await expect(opening).rejects.toThrow(/Incorrect passphrase.*PULUMI_CONFIG_PASSPHRASE/);
});

test("a prompt is repeated after a wrong answer, and its key is kept", async () => {
  const answers = ["wrong", passphrase];
  const keyring = createKeyring({ ...contextWith(), promptSecret: async () => answers.shift() });
  const [crypter, again] = await Promise.all([keyring.open(provider).unlock(), keyring.open(provider).unlock()]);
  expect([crypter === again, answers]).toEqual([true, []]);
  expect(await crypter.decrypt([ciphertext.slice(0, -4), ciphertext])).toEqual([undefined, "é ☃"]);
});

test("a change of key of version 1 opens with the new passphrase, and a later version is refused", async () => {
  const fixture = JSON.parse(readFileSync(join(__dirname, "fixtures/successor-v1.json"), "utf8"));
  const unlock = () =>
    createKeyring(contextWith({ PULUMI_CONFIG_PASSPHRASE: "new" }))
      .open(fixture.provider)
      .unlock();
  expect(await decryptOne(unlock(), fixture.ciphertext)).toBe("under the old key");
  fixture.provider.state.successor.version = 2;
  await expect(unlock()).rejects.toThrow("A later release");
});

test("predecessors of version 1 open an earlier key with no passphrase, and a later version is refused", async () => {
  const fixture = JSON.parse(readFileSync(join(__dirname, "fixtures/predecessors-v1.json"), "utf8"));
  const keyring = createKeyring(contextWith((await startFakeVault()).env));
  keyring.open(fixture.provider);
  expect(await decryptOne(keyring.open(fixture.earlier).unlock(), fixture.ciphertext)).toBe("under the old key");
  fixture.provider.state.predecessors.version = 2;
  expect(() => keyring.open(fixture.provider)).toThrow("A later release");
});

test.each([
  ["awkms://key", 'Did you mean "awskms"'],
  ["awskms://?region=eu-west-1", "names no key"],
  ["awskms://key?regoin=eu-west-1", 'Did you mean "region"'],
  ["gcpkms://key", "names no key"],
  ["azurekeyvault://vault.test/key", "names no key"],
  ["hashivault://key", "VAULT_SERVER_URL"],
])("the provider %s is refused before any request", async (url, message) => {
  await expect(createKeyring(contextWith()).create(url)).rejects.toThrow(message);
});
