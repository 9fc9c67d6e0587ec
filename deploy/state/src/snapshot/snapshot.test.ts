import type { Urn } from "@purlin/protocol/urn";
import { describe, expect, test } from "vitest";
import { checkIntegrity, repair, replay, type ResourceState, type Snapshot, type StateChange } from "./index.js";

const urn = (name: string) => `urn:pulumi:dev::proj::a:b:C::${name}` as Urn;
const nameOf = (text: string) => text.split("::")[3];

function resource(name: string, needs: string[] = [], fields: Partial<ResourceState> = {}): ResourceState {
  return {
    urn: urn(name),
    type: "a:b:C",
    custom: true,
    inputs: {},
    outputs: {},
    dependencies: needs.map(urn),
    ...fields,
  };
}

const snapshotOf = (...resources: ResourceState[]): Snapshot => ({ resources, pendingOperations: [] });

/** Such as "a b!(a)": b waits for deletion and depends on a. */
function sketch({ resources }: Snapshot) {
  const describeOne = ({ urn: own, delete: doomed, dependencies = [] }: ResourceState) =>
    nameOf(own) + (doomed ? "!" : "") + (dependencies.length > 0 ? `(${dependencies.map(nameOf).join()})` : "");
  return resources.map(describeOne).join(" ");
}

describe("replay", () => {
  const base = snapshotOf(resource("a"), resource("b", ["a"]), resource("c"));

  test.each<[string, StateChange[], string]>([
    [
      "puts what is registered first",
      [
        { kind: "keep", keys: [2] },
        { kind: "add", key: 3, resource: resource("d", ["c"]) },
      ],
      "c d(c) a b(a)",
    ],
    ["keeps a replaced entry, marked", [{ kind: "add", key: 3, resource: resource("a"), condemns: 0 }], "a a! b(a) c"],
    ["follows a rename", [{ kind: "add", key: 3, resource: resource("z"), supersedes: 0 }], "z b(z) c"],
    ["drops references to what is removed", [{ kind: "remove", key: 0 }], "b c"],
    ["edits in place", [{ kind: "edit", key: 2, resource: resource("c", ["b"]) }], "a b(a) c(b)"],
    ["moves an entry ahead of one that was kept before it", [{ kind: "keep", keys: [1] }], "a b(a) c"],
  ])("%s", (_name, changes, expected) => {
    expect(sketch(replay(base, changes))).toBe(expected);
  });

  test("renames a provider that waits for deletion along with its successor", () => {
    const provider = (name: string, id: string) => resource(name, [], { type: "pulumi:providers:a", id });
    const before = snapshotOf(
      provider("p", "2"),
      { ...provider("p", "1"), delete: true },
      resource("a", [], { provider: `${urn("p")}::1` }),
    );
    const after = replay(before, [{ kind: "add", key: 3, resource: provider("q", "2"), supersedes: 0 }]);
    expect([sketch(after), checkIntegrity(after)]).toEqual(["q q! a", []]);
  });

  test("gives the children of a removed resource to its parent", () => {
    const family = snapshotOf(
      resource("a"),
      resource("b", [], { parent: urn("a") }),
      resource("c", [], { parent: urn("b") }),
    );
    expect(replay(family, [{ kind: "remove", key: 1 }]).resources[1].parent).toBe(urn("a"));
  });

  test("leaves an operation pending until a record ends it", () => {
    const begin: StateChange = { kind: "begin", operation: 0, type: "creating", resource: resource("d") };
    expect(replay(base, [begin]).pendingOperations).toEqual([{ type: "creating", resource: resource("d") }]);
    expect(replay(base, [begin, { kind: "add", key: 3, resource: resource("d"), ends: 0 }]).pendingOperations).toEqual(
      [],
    );
  });

  test("refuses a record about an entry that does not exist", () => {
    expect(() => replay(base, [{ kind: "remove", key: 9 }])).toThrow("entry 9");
  });
});

test.each<[string, ResourceState[], string[], string, string[]]>([
  ["nothing", [resource("a"), resource("a", [], { delete: true })], [], "a a!", []],
  ["the order", [resource("b", ["a"]), resource("a")], ["order"], "a b(a)", []],
  ["a dangling reference", [resource("b", ["gone"])], ["missing"], "b", []],
  ["a cycle", [resource("a", ["b"]), resource("b", ["a"])], ["order"], "b a(b)", []],
  ["no duplicate", [resource("a"), resource("a")], ["duplicate"], "a a", ["duplicate"]],
  ["no missing provider", [resource("a", [], { provider: `${urn("p")}::1` })], ["provider"], "a", ["provider"]],
])("repair mends %s", (_name, resources, found, mended, remaining) => {
  const result = repair(snapshotOf(...resources));
  expect(checkIntegrity({ resources }).map(({ kind }) => kind)).toEqual(found);
  expect([sketch(result.snapshot), result.remaining.map(({ kind }) => kind)]).toEqual([mended, remaining]);
});

test("repair sorts a reversed chain that is deeper than the call stack", () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => resource(`r${index}`, index > 0 ? [`r${index - 1}`] : []));
  const { remaining, moved, dropped } = repair(snapshotOf(...chain.toReversed()));
  expect([remaining, moved.length, dropped]).toEqual([[], 19_999, []]);
});
