import { expect, test } from "vitest";
import type { Handle, Sdk } from "../test-support/program.js";
import { TestStack } from "../test-support/stack.js";

const COUNT = 4000;

const chain = (key: number) => async (p: Sdk) => {
  let last: Handle = await p.item("r0", { key }, { deleteBeforeReplace: true });
  for (let index = 1; index < COUNT; index++) last = await p.item(`r${index}`, {}, { from: { key: last } });
};

test("a chain of 4,000 is made, kept, replaced from its root and destroyed, with no more calls than it needs", async () => {
  const stack = new TestStack();
  stack.checksEveryPrefix = false;
  const counts = () =>
    ["check", "diff", "create", "delete"].map((method) => Math.round(stack.cloud.sent(method).length / COUNT));

  await stack.up(chain(1));
  expect([counts(), stack.syncs]).toEqual([[1, 0, 1, 0], 2 * COUNT]);
  await stack.up(chain(1));
  expect([counts(), stack.journal]).toEqual([[1, 1, 0, 0], []]);
  const { calls } = await stack.up(chain(2));
  expect([counts(), calls[0], calls.at(-1)]).toEqual([[1, 1, 1, 1], `delete r${COUNT - 1}-1`, `create r${COUNT - 1}`]);
  await stack.destroy();
  expect([counts(), stack.cloud.objects.size]).toEqual([[0, 0, 0, 1], 0]);
});

test("`parallel` bounds the provider calls in flight", async () => {
  const stack = new TestStack();
  let [active, most] = [0, 0];
  stack.cloud.overrides = {
    async create({ name }) {
      most = Math.max(most, ++active);
      await new Promise(setImmediate);
      active--;
      return { id: name };
    },
  };
  await stack.up((p) => Promise.all(Array.from({ length: 20 }, (_, index) => p.item(`r${index}`))), { parallel: 3 });
  expect([most, stack.ids.length]).toEqual([3, 20]);
});
