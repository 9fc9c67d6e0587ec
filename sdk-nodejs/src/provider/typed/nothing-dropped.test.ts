import { RpcCode } from "@purlin/protocol/rpc";
import { Secret } from "@purlin/protocol/values";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { PartialFailure } from "../partial-failure.js";
import { drive, savedBy } from "../test-support/drive.js";

const text = { type: "string" };
const key = { $ref: "#/types/vault:index:Key" };
const schema = {
  name: "vault",
  config: { variables: { address: text, login: key } },
  types: {
    "vault:index:Key": {
      type: "object",
      properties: { name: text, used: text, plain: { ...text, secret: true } },
      required: ["plain"],
    },
  },
  resources: {
    "vault:index:Ring": {
      inputProperties: { label: text, pin: text },
      requiredInputs: ["label"],
      properties: {
        pin: { ...text, secret: true },
        root: text,
        note: text,
        main: key,
        list: { type: "array", items: key },
        map: { type: "object", additionalProperties: key },
      },
      required: ["root"],
    },
  },
};

async function ring(methods: object) {
  const provider = await drive({ resources: { Ring: methods as never } }, schema);
  return { ...provider, ...provider.resource("Ring") };
}

const [one, two] = [new Secret("first"), new Secret("second")];

describe.each(["read", "update"])("what %s leaves out", (method) => {
  async function after(saved: object, outputs: object) {
    const provider = await ring({
      read: () => ({ inputs: { label: undefined }, outputs }),
      update: () => ({ outputs }),
    });
    const old = { id: "1", inputs: { label: "a" }, outputs: { label: "a", ...saved } };
    const {
      label,
      __settings: _settings,
      ...rest
    } = (method === "read" ? await provider.read(old) : await provider.update(old, { label: "b" }))!.outputs;
    expect(label).toBe(method === "read" ? "a" : "b");
    return rest;
  }

  test.each([
    ["is kept if required", { root: one, note: "n" }, { root: null }, { root: one }],
    ["is kept in an object", { main: { plain: one, used: "x" } }, { main: {} }, { main: { plain: one } }],
    [
      "is kept in a map",
      { map: { a: { plain: one }, b: { plain: two } } },
      { map: { b: {} } },
      { map: { b: { plain: two } } },
    ],
    [
      "follows its item in a list",
      {
        list: [
          { name: "a", plain: one },
          { name: "b", plain: two },
        ],
      },
      { list: [{ name: "c" }, { name: "b", used: "now" }] },
      { list: [{ name: "c" }, { name: "b", used: "now", plain: two }] },
    ],
  ])("%s", async (_name, saved, outputs, expected) => {
    expect(await after(saved, outputs)).toStrictEqual(expected);
  });

  test("fails the call where items cannot be told apart", async () => {
    const saved = {
      list: [
        { used: "1", plain: one },
        { used: "2", plain: two },
      ],
    };
    await expect(after(saved, { list: [{ used: "3" }, { used: "4" }] })).rejects.toThrow(/out of list\[0\]/);
  });
});

test.each([
  ["nothing", () => undefined],
  ["a misspelt ID", () => ({ Id: "1" })],
  ["a partial failure with no ID", () => Promise.reject(new PartialFailure("half"))],
])("a create that gives %s has an unknown outcome", async (_name, create) => {
  await expect((await ring({ create })).create({ label: "a" })).rejects.toMatchObject({ code: RpcCode.dataLoss });
});

test("a create with a numeric ID, or outputs that throw, is saved", async () => {
  expect((await (await ring({ create: () => ({ id: 0 }) })).create({ label: "a" })).id).toBe("0");
  const outputs = {
    get root() {
      throw new Error("closed");
    },
  };
  const failing = (await ring({ create: () => ({ id: "1", outputs }) })).create({ label: "a" });
  expect(await savedBy(failing)).toMatchObject({ id: "1", reasons: ["closed"] });
});

test("a secret mark also covers the input of that name, and an output that quotes it", async () => {
  const outputs = { main: { plain: "a/b+c" }, root: "https://a%2Fb%2Bc@host" };
  const made = await (await ring({ create: () => ({ id: "1", outputs }) })).create({ label: "a", pin: "12" });
  expect([made.inputs.pin, made.outputs.root]).toStrictEqual([new Secret("12"), new Secret(outputs.root)]);
});

test.each([
  ["shop", { adress: "x" }, /no setting vault:adress\. Did you mean "address"/],
  ["shop", { url: "x" }, /no setting vault:url\. Its settings are: address, login/],
  ["shop", { version: "1.0.0", address: "x" }, /^$/],
  ["vault", { adress: "x" }, /no setting vault:adress/],
  ["vault", { url: "x" }, /^$/],
])("in the project %s, the settings %j", async (project, news, reason) => {
  const urn = `urn:pulumi:dev::${project}::pulumi:providers:vault::default`;
  const { failures } = await (await ring({})).client.checkConfig({ urn, news });
  expect(failures[0]?.reason ?? "").toMatch(reason);
});

test("a setting with a secret member is saved as a secret", async () => {
  const login = '{"plain":"first"}';
  expect((await (await ring({})).client.checkConfig({ news: { login } })).inputs).toStrictEqual({
    login: new Secret(login),
  });
});

test("a secret member of another package's type is marked", async () => {
  const folder = scratch();
  writeFiles(folder, { "node_modules/@acme/vault/schema.json": JSON.stringify(schema) });
  const script = process.argv[1];
  process.argv[1] = `${folder}/index.js`;
  onTestFinished(() => void (process.argv[1] = script));
  const shop = {
    name: "shop",
    language: { nodejs: { dependencies: { "@acme/vault": "1" } } },
    resources: {
      "shop:index:Till": { properties: { key: { $ref: "/vault/v1.0.0/schema.json#/types/vault:index:Key" } } },
    },
  };
  const Till = { create: () => ({ id: "1", outputs: { key: { name: "a", plain: "first" } } }) };
  const made = await (await drive({ resources: { Till } }, shop)).resource("Till").create({});
  expect(made.outputs).toStrictEqual({ key: { name: "a", plain: one } });
});
