import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parsePlan } from "@purlin/engine";
import { POSTPONED_APPLY_FUNCTION, Secret } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { readMoves, recordMoves } from "./file.js";
import { MovingProject } from "./test-support/project.js";
import { requireNothingUndone } from "./undone.js";

/** Items by name, each with these inputs or with this number as its value. */
const items = (inputs) => async (p) => {
  for (const [name, given] of Object.entries(inputs))
    await p.item(name, typeof given === "number" ? { value: given } : given);
};
const inGroup = (group, inputs) => async (p) => {
  const parent = await p.group(group);
  for (const [name, value] of Object.entries(inputs)) await p.item(name, { value }, { parent });
};
const chain =
  (...names) =>
  async (p) => {
    let source = await p.item(names[0], { head: true });
    for (const name of names.slice(1)) source = await p.item(name, {}, { from: { source } });
  };
const withProvider =
  (provider, name, region = "eu") =>
  async (p) => {
    await p.item(name, { value: 1 }, { provider: (await p.provider(provider, { region })).reference });
  };
const byHand = (...pairs) =>
  pairs.map(([from, to]) => ({ from: `lab:index:Item::${from}`, to: `lab:index:Item::${to}` }));
const inApply = (p, source, callback) =>
  source.id ? callback(p) : p.monitor.invoke({ tok: POSTPONED_APPLY_FUNCTION, args: {} });
const idsOf = ({ engine }, ...names) => names.map((name) => engine.get(name)?.id);
const box = { size: 1, tier: "hot", zone: "a" };

describe("--accept-moves", () => {
  test.each([
    ["a new name", items({ a: 1, b: 2 }), items({ c: 2, d: 1 })],
    ["a component round twins", items({ a: 1, b: 1 }), inGroup("site", { a: 1, b: 1 })],
    ["a component whose name its children take", items({ a: 1, b: 1 }), inGroup("site", { "site-a": 1, "site-b": 1 })],
    ["a renamed component", inGroup("web", { "web-0": 1, "web-1": 1 }), inGroup("api", { "api-0": 1, "api-1": 1 })],
    ["a chain whose inputs a preview does not know", chain("a", "b", "c", "d"), chain("w", "x", "y", "z")],
    ["a provider and its resource", withProvider("p", "a"), withProvider("q", "b")],
    ["a secret input", items({ a: { key: new Secret("hunter2") } }), items({ b: { key: new Secret("hunter2") } })],
    ["a protected resource", (p) => p.item("a", {}, { protect: true }), (p) => p.item("b", {}, { protect: true })],
  ])("changes no object for %s, here or in another stack", async (_name, before, after) => {
    const project = new MovingProject();
    const [dev, prod] = [await project.deployed(before), await project.deployed(before, "prod")];
    const result = await dev.accept(after);
    expect(result).toMatchObject({ calls: [], errors: [] });
    expect(result.changes.delete).toBeUndefined();
    expect(await prod.up(after)).toMatchObject({ calls: [], errors: [] });
    expect(await dev.up(after)).toMatchObject({ steps: [], errors: [] });
    expect(dev.engine.journal.filter(({ kind }) => kind !== "keep")).toEqual([]);
  });

  test.each([
    ["other inputs", items({ a: 1 }), items({ b: 2 })],
    ["an input that cannot change", items({ a: { ...box, key: 1 } }), items({ b: { ...box, key: 2 } })],
    ["a provider for another region", withProvider("p", "a"), withProvider("q", "b", "us")],
  ])("leaves apart two resources with %s", async (_name, before, after) => {
    const project = new MovingProject();
    expect((await (await project.deployed(before)).accept(after)).calls).toEqual(["create b", "delete a-1"]);
    expect(project.moves).toEqual([]);
  });

  test("keeps a resource that has a new parent and a small edit", async () => {
    const dev = await new MovingProject().deployed(items({ a: box }));
    const program = async (p) => p.item("a", { ...box, size: 2 }, { parent: await p.group("site") });
    expect((await dev.accept(program)).calls).toEqual(["update a-1"]);
  });

  test("does not let a component take along a child that differs", async () => {
    const dev = await new MovingProject().deployed(inGroup("orders", { "orders-pet": 1, "orders-db": 2 }));
    const { calls } = await dev.accept(inGroup("users", { "users-pet": 1, "users-db": 3 }));
    expect(calls).toEqual(["create users-db", "delete orders-db-1"]);
  });

  test.each([
    ["twins", items({ a: 1, b: 1 }), items({ c: 1, d: 1 }), { c: "b" }, { c: "b-1", d: "a-1" }],
    ["one of two twins", items({ a: 1, b: 1 }), items({ c: 1 }), { c: "a" }, { c: "a-1" }],
    ["a new twin", items({ a: 1 }), items({ b: 1, c: 1 }), {}, { b: "b-1", c: "a-1" }],
    ["a new name and an edit", items({ a: box }), items({ b: { ...box, size: 2 } }), { b: "a" }, { b: "a-1" }],
  ])("stops a script and asks a person about %s", async (_name, before, after, answers, ids) => {
    const project = new MovingProject();
    const dev = await project.deployed(before);
    const { snapshot } = dev.engine;
    await expect(dev.accept(after)).rejects.toMatchObject({ code: "moves/ambiguous", message: /Item::a/ });
    expect([dev.engine.snapshot, project.moves]).toEqual([snapshot, []]);
    await dev.accept(after, async ({ to, candidates }) =>
      candidates.find((urn) => urn.endsWith(`::${answers[to.at(-1)]}`)),
    );
    expect(idsOf(dev, ...Object.keys(ids))).toEqual(Object.values(ids));
  });

  test("asks about a resource that an apply which did not run may still declare", async () => {
    const dev = await new MovingProject().deployed(items({ a: 1, source: 0 }));
    const program = async (p) => {
      await inApply(p, await p.item("fresh", { other: true }), items({ a: 1 }));
      await items({ b: 1, source: 0 })(p);
    };
    await expect(dev.accept(program)).rejects.toMatchObject({ code: "moves/ambiguous", message: /apply callback/ });
    expect((await dev.accept(program, async () => undefined)).calls).toEqual(["create fresh", "create b"]);
  });

  test("leaves alone what an apply on a moved resource declares", async () => {
    const program = (source, more) => async (p) => {
      await inApply(p, await p.item(source, { head: true }), items({ a: 1 }));
      await items(more)(p);
    };
    const dev = await new MovingProject().deployed(program("old", {}));
    expect(await dev.accept(program("new", { b: 1 }))).toMatchObject({ calls: ["create b"], errors: [] });
  });

  test("accepts nothing from a program that fails halfway", async () => {
    const dev = await new MovingProject().deployed(items({ a: 1, b: 1 }));
    const program = (p) => p.item("c", { value: 1 }).then(() => Promise.reject(new Error("boom")));
    await expect(dev.accept(program)).rejects.toMatchObject({ code: "moves/preview-failed", message: /boom/ });
  });
});

describe("another stack", () => {
  test.each([
    ["a chain", [{ a: 1 }, { b: 1 }, { c: 1 }], { c: "a-1" }],
    ["a move and its reverse", [{ a: 1 }, { b: 1 }, { a: 1 }], { a: "a-1" }],
    ["a name used again", [{ a: 1 }, { b: 1 }, { b: 1, a: 2 }], { b: "a-1", a: "a-2" }],
    ["a name used again and moved again", [{ a: 1 }, { b: 1 }, { b: 1, a: 2 }, { b: 1, c: 2 }], { b: "a-1" }],
    [
      "a swap in three steps",
      [
        { a: 1, b: 2 },
        { t: 1, b: 2 },
        { t: 1, a: 2 },
        { b: 1, a: 2 },
      ],
      { b: "a-1", a: "b-1" },
    ],
    ["a move to the name of one that was dropped", [{ a: 1, b: 2 }, { a: 1 }, { b: 1 }], { b: "a-1" }],
  ])("follows %s from whichever version it has", async (_name, versions, ids) => {
    const project = new MovingProject();
    const lagging = [await project.deployed(items(versions[0]), "prod")];
    const dev = await project.deployed(items(versions[0]));
    for (const version of versions.slice(1)) {
      await dev.accept(items(version));
      lagging.push(await project.deployed(items(version), "stage"));
    }
    for (const stack of lagging) {
      const { errors, calls } = await stack.up(items(versions.at(-1)));
      expect([errors, calls.filter((call) => call.startsWith("update"))]).toEqual([[], []]);
      expect(await stack.up(items(versions.at(-1)))).toMatchObject({ steps: [] });
    }
    expect(idsOf(lagging[0], ...Object.keys(ids))).toEqual(Object.values(ids));
  });

  test("does not move a resource that took the old name after the move", async () => {
    const project = Object.assign(new MovingProject(), { moves: byHand(["a", "b"]) });
    const fresh = await project.deployed(items({ a: 2 }));
    expect((await fresh.up(items({ a: 2, b: 1 }))).calls).toEqual(["create b"]);
  });

  test("keeps a resource under its old name for as long as its program does", async () => {
    const project = new MovingProject();
    const prod = await project.deployed(items({ a: 1 }));
    project.moves = byHand(["a", "b"]);
    expect(await prod.up(items({ a: 1 }))).toMatchObject({ steps: [] });
    expect(await prod.up(items({ b: 1 }))).toMatchObject({ calls: [], errors: [] });
  });

  test("follows a chain that was written by hand in any order", async () => {
    const project = new MovingProject();
    const prod = await project.deployed(items({ a: 1 }));
    project.moves = byHand(["c", "d"], ["b", "c"], ["a", "b"]);
    expect(await prod.up(items({ d: 1 }))).toMatchObject({ calls: [], errors: [] });
  });

  test("puts its own name where a name was made of the stack's", async () => {
    const project = new MovingProject();
    const before = (stack) => items({ [`${stack}-logs`]: 1, "dev-tools": 2, db: 3 });
    const after = (stack) => items({ [`${stack}-journal`]: 1, "dev-kit": 2, [`db-${stack}`]: 3 });
    const prod = await project.deployed(before("prod"), "prod");
    await (await project.deployed(before("dev"))).accept(after("dev"));
    expect(await prod.up(after("prod"))).toMatchObject({ calls: [], errors: [] });
  });

  test("moves the children that only it has with their component", async () => {
    const project = new MovingProject();
    const prod = await project.deployed(inGroup("web", { "web-0": 1, "web-1": 1 }), "prod");
    await (await project.deployed(inGroup("web", { "web-0": 1 }))).accept(inGroup("api", { "api-0": 1 }));
    expect(await prod.up(inGroup("api", { "api-0": 1, "api-1": 1 }))).toMatchObject({ calls: [], errors: [] });
  });

  test.each([
    ["has more of what moved", { a0: 0, a1: 1 }, [["a0", "b0"]], { b0: 0, b1: 1 }],
    [
      "gets two moves of one resource from a merge",
      { a: 1 },
      [
        ["a", "b"],
        ["a", "c"],
      ],
      { c: 1 },
    ],
  ])("stops when it %s", async (_name, before, moves, after) => {
    const project = new MovingProject();
    const [prod, stage] = [
      await project.deployed(items(before), "prod"),
      await project.deployed(items(before), "stage"),
    ];
    project.moves = byHand(...moves);
    await expect(prod.up(items(after))).rejects.toMatchObject({ code: "moves/unlisted" });
    expect(await prod.accept(items(after))).toMatchObject({ calls: [], errors: [] });
    expect(await stage.up(items(after))).toMatchObject({ calls: [], errors: [] });
  });

  test("stops when it has both ends of a move, and cannot tell which counts", async () => {
    const project = new MovingProject();
    const prod = await project.deployed(items({ a: 1, b: 2 }));
    project.moves = byHand(["a", "b"]);
    await expect(prod.up(items({ b: 1 }))).rejects.toMatchObject({ code: "moves/clash" });
    expect((await prod.up(items({ b: 1 }), { accept: false })).calls).toEqual(["update b-1", "delete a-1"]);
  });

  const inTurn = (text) => byHand(...text.split(" ").map((move) => move.split(">")));
  const accepted = (text) => inTurn(text).map((move, index) => ({ ...move, at: `2999-01-0${index + 1}T00:00:00Z` }));

  test.each([
    ["keeps both names of a move", { a: 1, b: 1 }, accepted("a>b"), { a: 1, b: 1 }, /delete .*::b to make room/],
    ["adds the new name beside the old", { a: 1 }, accepted("a>b"), { a: 1, b: 2 }, /still has as it is/],
    ["gets two branches' moves to one name", { a: 1, b: 2 }, accepted("a>c b>c"), { c: 1 }, /delete .*::a to/],
    ["gets those of twins", { a: 1, b: 1 }, accepted("a>c b>c"), { c: 1, d: 1 }, /delete .*::a to/],
    ["gets two moves to one name by hand", { a: 1, b: 2 }, inTurn("a>c b>c"), { c: 3 }, /delete .*::a to/],
    ["gets a swap with no spare name", { a: 1, b: 2 }, inTurn("a>b b>a"), { a: 2, b: 1 }, /three moves/],
    ["gets a slip in from", { logs: 1 }, inTurn("lgos>journal"), { journal: 2 }, /Did you mean .*::logs/],
    ["gets a slip in to", { logs: 1 }, inTurn("logs>jornal"), { journal: 2 }, /Did you mean .*::journal/],
  ])("stops, unless told to go on, when it %s", async (_name, before, moves, after, message) => {
    const project = new MovingProject();
    const prod = await project.deployed(items(before), "prod");
    project.moves = moves;
    await expect(prod.up(items(after))).rejects.toThrow(message);
    await expect(prod.accept(items(after))).rejects.toThrow(message);
    expect((await prod.up(items(after), { accept: false })).errors).toEqual([]);
  });

  test.each([
    ["names that shift along", "a>b b>c", { b: 1, c: 2 }],
    ["a swap through a spare name", "a>t b>a t>b", { b: 1, a: 2 }],
  ])("follows %s, written by hand", async (_name, moves, after) => {
    const project = new MovingProject();
    const prod = await project.deployed(items({ a: 1, b: 2 }));
    project.moves = inTurn(moves);
    expect(await prod.up(items(after))).toMatchObject({ calls: [], errors: [] });
    expect(await prod.up(items(after))).toMatchObject({ steps: [], errors: [] });
  });

  test("notices a revert that takes the moves out of the file", async () => {
    const project = new MovingProject();
    const dev = await project.deployed(items({ a: 1 }));
    await dev.accept(items({ b: 1 }));
    const stepsFor = async (inputs) => {
      const { step } = await dev.engine.preview(items(inputs));
      return [step("create", "a"), step("delete", "b")];
    };
    const [reverted, replaced] = [await stepsFor({ a: 1 }), await stepsFor({ a: 2 })];
    const file = join(scratch(), "moves.yaml");
    expect(() => requireNothingUndone(file, reverted)).toThrow("seems to have undone");
    requireNothingUndone(file, replaced);
    await recordMoves(file, project.moves);
    requireNothingUndone(file, reverted);
  });
});

describe("the file", () => {
  const fixture = readFileSync(join(__dirname, "fixtures/moves-v1.yaml"), "utf8");
  function fileWith(text) {
    const folder = scratch();
    if (text !== undefined) writeFiles(folder, { "moves.yaml": text });
    return join(folder, "moves.yaml");
  }

  test("of version 1 is read oldest first, and a move that a merge doubled counts once", () => {
    const doubled = fixture + fixture.slice(fixture.indexOf("  - at"));
    expect(readMoves(fileWith(doubled)).map(({ from }) => from.at(-1))).toEqual(["a", "b"]);
  });

  test("is made in the stored form, and added to with its comments kept", async () => {
    const [first, second] = readMoves(fileWith(fixture));
    const path = fileWith(undefined);
    await recordMoves(path, [second]);
    await recordMoves(path, [second, first]);
    expect(readFileSync(path, "utf8")).toBe(fixture);
  });

  test("takes the moves of a plan of version 2", () => {
    const plan = parsePlan(readFileSync(join(__dirname, "fixtures/plan-v2.json"), "utf8"), "plan.json");
    expect(plan.moves).toEqual(readMoves(fileWith(fixture)).slice(0, 1));
  });

  test.each([
    [fixture.replace("version: 1", "version: 2"), "Upgrade Purlin"],
    [fixture.replace("    to: my", "    too: my"), 'Did you mean "to"?'],
    [fixture.replace("from: lab:index:Item::a", "from: a"), "is not the address of a resource"],
    [fixture.replace("2026-01-31T09:30:00.000Z", "yesterday"), "is not a time"],
    [fixture.replace("moves:\n", "moves:\n<<<<<<< HEAD\n"), "moves.yaml:"],
    ["moves: none\n", "must be a list"],
    ["", "The file is empty"],
  ])("with a mistake is refused (%#)", (text, message) => {
    expect(() => readMoves(fileWith(text))).toThrow(message);
  });
});
