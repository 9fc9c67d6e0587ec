import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Edges } from "./edges.js";
import { Schedule } from "./schedule.js";

const edge = fc.record({ ends: fc.tuple(fc.nat(9), fc.nat(9)), isKnown: fc.boolean() });
const tasks = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7, 8, 9], { minLength: 10 });

test("every task ends, after all that it waits for, whenever that is found and however few may run", () =>
  fc.assert(
    fc.asyncProperty(tasks, fc.array(edge), fc.integer({ min: 1, max: 4 }), async (order, given, limit) => {
      const edges = given.filter(({ ends: [from, to] }) => from > to);
      const known = new Edges(edges.filter(({ isKnown }) => isKnown).map(({ ends }) => ends));
      const ended = [];
      const schedule = new Schedule(order, known, limit, async (task) => {
        const found = edges.filter(({ ends: [from], isKnown }) => from === task && !isKnown);
        await Promise.all(found.map(({ ends: [, to] }) => schedule.wait(task, to)));
        await setImmediate();
        ended.push(task);
      });
      await schedule.run();
      expect(ended).toHaveLength(10);
      for (const { ends } of edges) expect(ended.indexOf(ends[0])).toBeGreaterThan(ended.indexOf(ends[1]));
    }),
    { seed: 1, numRuns: 200 },
  ));

test("tasks that all wait for one do not all start meanwhile", async () => {
  let [alive, most] = [0, 0];
  const schedule = new Schedule([...Array(50).keys()], new Edges(), 4, async (task) => {
    most = Math.max(most, ++alive);
    if (task !== 49) await schedule.wait(task, 49);
    await setImmediate();
    alive--;
  });
  await schedule.run();
  expect(most).toBe(5);
});

test("a cycle is given from the edge that would close it", () => {
  const edges = new Edges([
    ["b", "c"],
    ["c", "a"],
    ["b", "x"],
  ]);
  expect([edges.cycleThrough("a", "b"), edges.cycleThrough("x", "c")]).toEqual([["a", "b", "c"], undefined]);
});
