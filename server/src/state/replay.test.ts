import { expect, test } from "vitest";
import { item, stateOf, urnOf } from "../test-support/api.js";
import { ENTRY_KINDS, replay } from "./replay.js";

const { begin, success, failure, refreshed, outputs, newBase, rebuiltBase } = ENTRY_KINDS;
const [a, b, c] = [
  item("a"),
  item("b", { parent: urnOf("a") }),
  item("c", { parent: urnOf("b"), dependencies: [urnOf("b")] }),
];
const newA = item("a", { id: "new" });
const creating = { type: "creating", resource: item("d") };

function after(entries, base = stateOf(a, b, c)) {
  const numbered = entries.map((entry, index) => ({ sequenceID: index + 1, operationID: index + 1, ...entry }));
  return JSON.parse(JSON.stringify(replay(base, numbered, new Date(0))));
}

test.each([
  ["an update takes the place of the old entry", [{ kind: success, state: newA, removeOld: 0 }], [newA, b, c]],
  [
    "a replacement marks the old entry",
    [{ kind: success, state: newA, deleteOld: 0 }],
    [newA, { ...a, delete: true }, b, c],
  ],
  [
    "a delete ahead of a replacement is marked",
    [{ kind: success, pendingReplacementOld: 2 }],
    [a, b, { ...c, pendingReplacement: true }],
  ],
  [
    "outputs change an entry that was added",
    [
      { kind: success, state: a, removeOld: 0 },
      { kind: outputs, state: newA, removeNew: 1 },
    ],
    [newA, b, c],
  ],
  [
    "a refresh that removes a resource mends what referred to it",
    [{ kind: refreshed, removeOld: 1 }],
    [a, { ...c, parent: a.urn, dependencies: [] }],
  ],
  [
    "indexes count anew in a rebuilt base",
    [{ kind: refreshed, removeOld: 1 }, { kind: rebuiltBase }, { kind: success, removeOld: 1 }],
    [a],
  ],
  ["a new base replaces the old", [{ kind: newBase, newSnapshot: { resources: [newA] } }], [newA]],
  [
    "references follow an alias",
    [
      { kind: success, state: a, removeOld: 0 },
      { kind: success, state: item("z", { aliases: [b.urn] }), removeOld: 1 },
    ],
    [
      a,
      item("z"),
      { ...c, urn: c.urn.replace("::shop", "::shop:index:Item$shop"), parent: urnOf("z"), dependencies: [urnOf("z")] },
    ],
  ],
  ["an entry that names nothing changes nothing", [{ kind: success, removeOld: 9, deleteNew: 9 }], [a, b, c]],
])("%s", (_name, entries, resources) => {
  expect(after(entries).deployment.resources).toEqual(resources);
});

test("an operation is pending until it ends, and an interrupted create stays so", () => {
  const started = { kind: begin, operationID: 7, operation: creating };
  const interrupted = after([started]);
  expect(interrupted.deployment.pending_operations).toEqual([creating]);
  expect(after([started, { kind: failure, operationID: 7 }]).deployment.pending_operations).toBeUndefined();
  expect(after([{ kind: success, removeOld: 2 }], interrupted).deployment.pending_operations).toEqual([creating]);
});

test("the version follows the features in use, and unknown fields are kept", () => {
  const base = { version: 3, deployment: { resources: [item("a", { later: 1 })], later: 2 } };
  const tainted = after([{ kind: success, state: item("b", { taint: true }) }], base);
  expect(tainted).toMatchObject({
    version: 4,
    features: ["taint"],
    deployment: { later: 2, resources: [{}, { later: 1 }] },
  });
  expect(after([{ kind: success, removeOld: 0 }], tainted)).not.toHaveProperty("features");
});
