import { expect, test } from "vitest";
import { layOutGraph, NODE } from "./graph-layout.js";

function layOut(count, dependenciesOf) {
  const urn = (index) => `urn:pulumi:dev::shop::shop:index:Item::item${index}`;
  const changes = Array.from({ length: count }, (_, index) => {
    return {
      urn: urn(index),
      type: "shop:index:Item",
      step: { new: { dependencies: dependenciesOf(index).map(urn) } },
    };
  });
  return layOutGraph({ changes, find: (wanted) => changes.find((change) => change.urn === wanted) }, changes);
}

const upTo = (end) => Array.from({ length: end }, (_, index) => index);

test.each([
  ["nothing in common", 20, () => []],
  ["a chain where each needs all before it", 150, upTo],
  ["two layers, fully joined", 150, (index) => (index < 75 ? [] : upTo(75))],
  ["a tree", 100, (index) => (index === 0 ? [] : [Math.floor((index - 1) / 3)])],
])("places %s apart, inside the drawing and after what they need", (_name, count, dependenciesOf) => {
  const { nodes, width, height } = layOut(count, dependenciesOf);
  const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < NODE.width && Math.abs(a.y - b.y) < NODE.height;
  expect(nodes.filter((node) => nodes.some((other) => overlap(node, other)))).toEqual([]);
  expect(nodes.every(({ x, y }) => x >= 0 && y >= 0 && x + NODE.width <= width && y + NODE.height <= height)).toBe(
    true,
  );
  expect(nodes.every((node, index) => dependenciesOf(index).every((needed) => nodes[needed].x < node.x))).toBe(true);
});

test("old and new dependencies may form a circle", () => {
  expect(layOut(3, (index) => [(index + 1) % 3]).edges).toHaveLength(3);
});
