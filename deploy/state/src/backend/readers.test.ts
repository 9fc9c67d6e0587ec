import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { deploy, item, newStack, stackOn, startUpdate } from "../test-support/stacks.js";
import { REFERENCE_INDEX } from "./layout.js";

const reference = (name) => item("ref", {}, { type: "pulumi:pulumi:StackReference", id: name, inputs: { name } });
const checkpointOf = (name) => `.pulumi/stacks/proj/${name}.json`;

async function setUp() {
  const { store, backend, stack, context } = await stackOn();
  const [app, idle] = [await newStack(backend, "app"), await newStack(backend, "idle")];
  const opened = [];
  const get = store.get.bind(store);
  store.get = (key) => {
    if (key.startsWith(".pulumi/stacks/")) opened.push(key);
    return get(key);
  };
  const readers = async () => {
    opened.length = 0;
    return (await backend.readersOf(stack.ref)).map(({ name }) => name);
  };
  return { store, context, app, idle, opened, readers };
}

test("only a state that has changed is read again", async () => {
  const { app, idle, opened, readers } = await setUp();
  await deploy(app, reference("dev"));
  expect([await readers(), opened.length]).toEqual([["app"], 2]);
  expect([await readers(), opened]).toEqual([["app"], []]);
  await deploy(idle, reference("organization/proj/dev"));
  expect([await readers(), opened]).toEqual([["app", "idle"], [checkpointOf("idle")]]);
});

test("a checkpoint that another tool rewrote is noticed", async () => {
  const { store, app, readers } = await setUp();
  await deploy(app, reference("other"));
  expect(await readers()).toEqual([]);
  const file = store.address(checkpointOf("app"));
  writeFileSync(file, readFileSync(file, "utf8").replaceAll('"other"', '"dev"'));
  expect(await readers()).toEqual(["app"]);
});

test("a reference that only a journal holds counts", async () => {
  const { app, readers } = await setUp();
  expect(await readers()).toEqual([]);
  const run = await startUpdate(app);
  await run.create(reference("dev"));
  expect(await readers()).toEqual(["app"]);
  await run.finish();
});

test.each([
  ["damaged", "{", true],
  ["of a later version", '{"version":2}', false],
])("an index that is %s is not used", async (_name, text, isReplaced) => {
  const { store, app, readers } = await setUp();
  await deploy(app, reference("dev"));
  await store.put(REFERENCE_INDEX, Buffer.from(text));
  expect(await readers()).toEqual(["app"]);
  expect((await store.get(REFERENCE_INDEX)).bytes.toString() !== text).toBe(isReplaced);
});

test("a damaged state is named, and the others are still found where nothing can be written", async () => {
  const { store, context, app, readers } = await setUp();
  await deploy(app, reference("dev"));
  await store.put(checkpointOf("idle"), Buffer.from("{"));
  store.put = () => Promise.reject(Object.assign(new Error("read-only"), { code: "EROFS" }));
  expect(await readers()).toEqual(["app"]);
  expect(context.notices.join()).toContain("It is not known which stacks organization/proj/idle reads");
});

test("an index of version 1 is used", async () => {
  const { store, readers } = await setUp();
  await store.put(REFERENCE_INDEX, readFileSync(join(__dirname, "fixtures/references-v1.json")));
  const list = store.list.bind(store);
  store.list = async (prefix) => (await list(prefix)).map((object) => ({ ...object, stamp: "fixed" }));
  expect(await readers()).toEqual(["app"]);
});
