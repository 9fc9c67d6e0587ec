import { expect, test } from "vitest";
import { drive } from "../test-support/drive.js";
import savedV1 from "./fixtures/settings-v1.json";

const text = { type: "string" };
const fields = { name: text, size: text };
const schema = {
  name: "shop",
  config: {
    variables: { region: { ...text, defaultInfo: { environment: ["REGION"] } }, retries: text, token: text },
  },
  resources: { "shop:index:Box": { inputProperties: fields, properties: fields } },
};

function cloud({ readable }) {
  const objects = new Set<string>();
  class Box {
    constructor(private readonly client) {}
    read = readable
      ? ({ id }) => (objects.has(`${this.client.region}/${id}`) ? { outputs: {} } : undefined)
      : undefined;
    create({ inputs }) {
      objects.add(`${this.client.region}/${inputs.name}`);
      return { id: inputs.name, outputs: {} };
    }
    update = ({ id }) => void objects.add(`${this.client.region}/${id}`);
    delete = ({ id, client }) => objects.delete(`${client.region}/${id}`);
  }
  const definition = { configure: (settings) => settings, resources: { Box } };
  const under = async (config, env = {}) => (await drive(definition, schema as never, { config, env })).resource("Box");
  return { objects, under };
}

test("what new settings do not find is made anew, and deleted where it is", async () => {
  const { objects, under } = cloud({ readable: true });
  const old = await (await under({ region: "north" })).create({ name: "web" });
  const south = await under({ region: "south" });
  expect((await south.read(old))?.outputs).toEqual(old.outputs);
  expect(await south.diff(old, { name: "web" })).toMatchObject({ replaces: ["region"], deleteBeforeReplace: false });
  expect((await south.create({ name: "web" })).outputs.__settings).toMatchObject({ moved: true });
  await south.delete(old);
  expect([...objects]).toEqual(["south/web"]);
});

test("what cannot be read stays where it was made, also when the environment chose that", async () => {
  const { objects, under } = cloud({ readable: false });
  const old = await (await under({}, { REGION: "north" })).create({ name: "web" });
  const south = await under({}, { REGION: "south" });
  const updated = await south.update(old, { name: "web", size: "l" });
  expect([...objects]).toEqual(["north/web"]);
  expect((await south.diff(updated, { name: "web" })).deleteBeforeReplace).toBe(true);
  await south.delete(updated);
  expect([...objects]).toEqual([]);
});

test.each([true, false])("other settings change nothing, and no credential is saved: %s", async (readable) => {
  const { under } = cloud({ readable });
  const old = await (await under({ region: "north", token: "first" })).create({ name: "web" });
  expect(JSON.stringify(old.outputs)).not.toContain("first");
  const later = await under({ region: "north", token: "second", retries: "3" });
  expect(await later.diff(old, { name: "web" })).toMatchObject({ changes: "none", deleteBeforeReplace: false });
});

test("saved settings are read, and a newer format is refused", async () => {
  const { objects, under } = cloud({ readable: false });
  objects.add("north/web");
  const south = await under({ region: "south" });
  const saved = { id: "web", inputs: { name: "web" }, outputs: savedV1 };
  await expect(south.delete({ ...saved, outputs: { __settings: { version: 2 } } })).rejects.toThrow(/format 2/);
  await south.delete(saved);
  expect([...objects]).toEqual([]);
});
