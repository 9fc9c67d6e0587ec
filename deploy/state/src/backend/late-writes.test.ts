import { expect, test } from "vitest";
import { deploy, item, MemoryStore, namesOf, outage, stackOn, startUpdate, stored } from "../test-support/stacks.js";
import { backendOn } from "./open.js";

const journalKeys = async (store) => (await store.list(".pulumi/journals/")).map(({ key }) => key);

/** The stack as someone on another machine sees it. */
async function colleagueOf({ store, stack }) {
  const notices = [];
  const context = { env: { PULUMI_HOME: "/nowhere" }, cwd: "/", notice: (message) => notices.push(message) };
  return { notices, stack: (await backendOn(store, "test://", context)).stack(stack.ref) };
}

test("the result of a run whose lock was taken is reported, and blocks nobody", async () => {
  const setup = await stackOn(new MemoryStore());
  const { stack, notices } = await colleagueOf(setup);
  const run = await startUpdate(setup.stack);
  const finishA = await run.begin(item("a"));
  await stack.cancel({ force: true });
  await finishA();
  await deploy(stack, item("b"));
  expect(await stored(stack)).toEqual({ resources: ["b"], pending: ["a"] });
  expect(notices.at(-1)).toMatch(/arrived after its update had ended.*\n.*\n.*::a \(ID a-1\)/);
});

test("a late copy of a record that the state has is reported, and removed by the next run", async () => {
  const { stack, store, context } = await stackOn(new MemoryStore());
  const run = await startUpdate(stack);
  await run.create(item("a"));
  const key = (await journalKeys(store)).at(-1);
  const { bytes } = await store.get(key);
  await run.finish();
  await store.put(key, bytes);
  await deploy(stack, item("b"));
  expect(context.notices).toEqual([expect.stringContaining("arrived after its update had ended")]);
  expect([(await stored(stack)).resources, await journalKeys(store)]).toEqual([["b", "a"], []]);
});

test("a checkpoint that arrives during the next update is void", async () => {
  const { stack, store } = await stackOn(new MemoryStore(), { PURLIN_BACKEND_RETRY_SECONDS: "0" });
  await deploy(stack, item("a"));
  const put = store.put.bind(store);
  let deliver;
  store.put = (...args) => {
    if (!args[0].endsWith("/dev.json")) return put(...args);
    deliver = () => put(...args);
    return Promise.reject(outage());
  };
  const locked = await stack.lock();
  await expect(locked.save({ resources: [], pendingOperations: [] })).rejects.toThrow("Could not write");
  await locked.release();
  store.put = put;

  const run = await startUpdate(stack);
  await run.create(item("b"));
  expect(await deliver()).toBeUndefined();
  await run.finish();
  expect((await stored(stack)).resources).toEqual(["b", "a"]);
});

test("an operation counts as interrupted only once its run is gone", async () => {
  const { stack } = await stackOn(new MemoryStore());
  const interrupted = async () => {
    const { pendingOperations } = (await stack.read()).withoutRunningOperations().sealed();
    return namesOf(pendingOperations.map(({ resource }) => resource));
  };
  const first = await startUpdate(stack);
  await first.begin(item("a"));
  expect(await interrupted()).toEqual([]);
  await first.locked.release();
  expect(await interrupted()).toEqual(["a"]);
  const second = await startUpdate(stack);
  await second.begin(item("b"));
  expect(await interrupted()).toEqual(["a"]);
  await second.finish();
});

test("tags that are set at once are all kept", async () => {
  const { stack } = await stackOn(new MemoryStore());
  await Promise.all(["a", "b", "c"].map((name) => stack.changeTags((tags) => ({ ...tags, [name]: "1" }))));
  expect(await stack.tags()).toEqual({ a: "1", b: "1", c: "1" });
});
