import { StateMigrationRequest, StateMigrationResponse } from "@purlin/protocol/messages";
import { createUrn } from "@purlin/protocol/urn";
import { makeSecret, ResourceReference } from "@purlin/protocol/values";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GROUP, ITEM, runnerOf, type Sdk } from "../test-support/program.js";
import { deployed, urnOf } from "../test-support/stack.js";

const inGroup = (name: string, type = ITEM) => urnOf(name, `${GROUP}$${type}`);
const named = (state, name: string) => state.find(({ urn }) => urn.endsWith(`::${name}`));

function callbacks(p: Sdk, migrations) {
  const serve = (migration) =>
    p.callback(StateMigrationRequest, StateMigrationResponse, async ({ oldState, urn }) => {
      const result = await migration(JSON.parse(Buffer.from(oldState).toString()), urn);
      return { ...result, newState: result?.newState && Buffer.from(JSON.stringify(result.newState)) };
    });
  return Promise.all(migrations.map(serve));
}

/** A migration that renames one child of the group, and changes its other fields. */
function rename(from: string, to: string, changes: any = {}) {
  return (state) => {
    const old = named(state, from);
    if (!old) return undefined;
    const urn = inGroup(to, changes.type);
    const newState = state.map((entry) => (entry === old ? { ...old, urn, ...changes } : entry));
    return { newState, successors: { [old.urn]: urn } };
  };
}

/** A group with one child, and a resource outside that depends on the child and refers to it. */
function program(child: string, migrations: unknown[] = [], options = {}) {
  return async (p: Sdk) => {
    const parent = await p.group("db", { stateMigrations: await callbacks(p, migrations) });
    const made = await p.item(child, { password: makeSecret("hunter2-hunter2") }, { parent, ...options });
    await p.item("app", { target: new ResourceReference(made.urn, made.id) }, { dependsOn: [made] });
  };
}

describe("a state migration", () => {
  test("renames a child with no call of its provider, and references follow", async () => {
    const stack = await deployed(program("first"));
    const second = program("second", [rename("first", "second")]);
    const preview = await stack.preview(second);
    expect([preview.steps, stack.get("first").id]).toEqual([[], "first-1"]);
    expect(await stack.up(second, { approved: preview.preview })).toMatchObject({ steps: [], calls: [], codes: [] });
    expect(stack.get("second")).toMatchObject({ id: "first-1", inputs: { password: makeSecret("hunter2-hunter2") } });
    expect(stack.get("app").dependencies).toEqual([inGroup("second")]);
    await stack.up(second);
    expect(stack.journal).toEqual([]);
    expect((await stack.destroy()).calls).toEqual(["delete app-1", "delete first-1"]);
  });

  test("is saved whole although the program fails right after it", async () => {
    const stack = await deployed(program("first"));
    const { outcome } = await stack.up(async (p) => {
      await p.group("db", { stateMigrations: await callbacks(p, [rename("first", "second")]) });
      throw new Error("broken");
    });
    expect([outcome, stack.get("second").id]).toEqual(["failed", "first-1"]);
    expect(stack.get("app")).toMatchObject({
      dependencies: [inGroup("second")],
      inputs: { target: { urn: inGroup("second") } },
    });
  });

  test("gets what the one before it has left", async () => {
    const stack = await deployed(program("first"));
    const chain = [rename("first", "second"), () => undefined, rename("second", "third")];
    expect([(await stack.up(program("third", chain))).calls, stack.get("third").id]).toEqual([[], "first-1"]);
  });

  test("puts a new component around a child, and what is then dropped is deleted in order", async () => {
    const stack = await deployed(program("first"));
    const wrap = ([root, child]) => {
      const inner = { urn: inGroup("inner", GROUP), type: GROUP, parent: root.urn };
      const moved = { ...child, urn: createUrn("dev", "proj", inner.urn, ITEM, "first"), parent: inner.urn };
      return { newState: [moved, inner, root], successors: { [child.urn]: moved.urn } };
    };
    const { steps } = await stack.up(async (p) => p.group("db", { stateMigrations: await callbacks(p, [wrap]) }));
    expect(steps).toEqual(["delete app", "delete first", "delete inner"]);
  });

  test("splits a resource, and merges the parts again without deleting their object", async () => {
    const stack = await deployed(program("first", [], { protect: true }));
    const part = { type: "lab:index:Part", urn: inGroup("part", "lab:index:Part") };
    const split = (state) => ({ newState: [...state, { ...state[1], ...part, dependencies: [state[1].urn] }] });
    const both = async (p: Sdk) => {
      const parent = await p.group("db", { stateMigrations: await callbacks(p, [split]) });
      const inputs = { password: makeSecret("hunter2-hunter2") };
      const first = await p.item("first", inputs, { parent, protect: true });
      await p.item("part", inputs, { parent, type: part.type, protect: true, dependsOn: [first] });
    };
    expect([(await stack.up(both)).calls, stack.ids]).toEqual([["delete app-1"], ["first-1", "first-1"]]);

    const merge = (state) => ({
      newState: state.filter(({ urn }) => urn !== part.urn),
      successors: { [part.urn]: inGroup("first") },
    });
    const merged = program("first", [merge], { protect: true });
    const { preview } = await stack.preview(merged);
    expect(await stack.up(merged, { approved: preview })).toMatchObject({ codes: [], calls: ["create app"] });
    expect(stack.ids).toEqual(["app-2", "first-1"]);
  });

  test("finds a component by its alias", async () => {
    const stack = await deployed(program("first"));
    const { calls } = await stack.up(async (p) => {
      const stateMigrations = await callbacks(p, [rename("first", "second")]);
      const parent = await p.group("store", { stateMigrations, aliases: [{ urn: urnOf("db", GROUP) }] });
      await p.item("second", { password: makeSecret("hunter2-hunter2") }, { parent });
    });
    expect([calls, stack.get("second").parent]).toEqual([["delete app-1"], urnOf("store", GROUP)]);
  });

  test("takes a child's leftover along, which is still deleted", async () => {
    const withKey = (key: number, child: string, migrations = []) => {
      return async (p: Sdk) => {
        const parent = await p.group("db", { stateMigrations: await callbacks(p, migrations) });
        await p.item(child, { key }, { parent });
      };
    };
    const stack = await deployed(withKey(1, "first"));
    stack.cloud.faults.set("delete first-1", "error");
    await stack.up(withKey(2, "first"));
    stack.cloud.faults.clear();
    const { calls } = await stack.up(withKey(2, "second", [rename("first", "second")]));
    expect([calls, stack.ids]).toEqual([["delete first-1"], ["first-2"]]);
  });

  test("waits for a step in flight, whose cascade it then sees", async () => {
    const build = (key: number, child: string, migrations = [], meanwhile = Promise.resolve()) => {
      return async (p: Sdk) => {
        const stateMigrations = await callbacks(p, migrations);
        const [base, parent] = await Promise.all([
          p.item("base", { key, deleteFirst: true }),
          meanwhile.then(() => p.group("db", { stateMigrations })),
        ]);
        await p.item(child, {}, { parent, from: { key: base } });
      };
    };
    const stack = await deployed(build(1, "first"));
    const hold = stack.cloud.hold("delete first-1");
    const migration = (state) => (hold.release(), rename("first", "second")(state));
    const { calls } = await stack.up(build(2, "second", [migration], hold.reached));
    expect(calls).toEqual(["delete first-1", "delete base-1", "create base", "create second"]);
    expect(stack.ids).toEqual(["base-2", "second-1"]);
  });

  test("cannot take the mark off a secret", async () => {
    const stack = await deployed(program("first"));
    const unwrap = (state) => {
      const outputs = { copy: JSON.parse(state[1].inputs.password.plaintext) };
      return rename("first", "second", { outputs })(state);
    };
    await stack.up(async (p) => {
      await p.group("db", { stateMigrations: await callbacks(p, [unwrap]) });
      throw new Error("stop");
    });
    expect(stack.get("second").outputs).toEqual({ copy: makeSecret("hunter2-hunter2") });
  });

  test("of a remote component runs after those of its provider", async () => {
    const remote = (child: string, ofProvider = [], ofProgram = []) => {
      return async (p: Sdk) => {
        construct = async () => {
          const parent = await p.register(
            "db",
            {},
            { type: "lab:index:Db", stateMigrations: await callbacks(p, ofProvider) },
          );
          await p.item(child, {}, { parent });
          return { urn: parent.urn };
        };
        await p.register(
          "db",
          {},
          { type: "lab:index:Db", remote: true, stateMigrations: await callbacks(p, ofProgram) },
        );
      };
    };
    const moveTo = (from, to) => (state) => {
      const urn = named(state, from).urn.replace(from, to);
      return { newState: [state[0], { ...state[1], urn }], successors: { [state[1].urn]: urn } };
    };
    let construct;
    const stack = await deployed(() => {});
    stack.cloud.overrides = { construct: () => construct() };
    await stack.up(remote("first"));
    const { calls, codes } = await stack.up(remote("third", [moveTo("first", "second")], [moveTo("second", "third")]));
    expect([calls, codes, stack.get("third").id]).toEqual([[], [], "first-1"]);
  });

  test("does not run for a new resource, a refresh or a destroy", async () => {
    const failing = program("first", [() => Promise.reject(new Error("ran"))]);
    const stack = await deployed(failing);
    expect((await stack.refresh({ program: runnerOf(failing) })).codes).toEqual([]);
    expect([(await stack.destroy({ program: runnerOf(failing) })).codes, stack.ids]).toEqual([[], []]);
  });
});

describe("a state migration is refused, and nothing changes, when it", () => {
  const secret = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "x" };
  test.each([
    ["throws", () => Promise.reject(new Error("no good")), "failed: no good"],
    ["leaves a resource out", ([root]) => ({ newState: [root] }), "left out"],
    [
      "hands an object to a component",
      ([root, child]) => ({ newState: [root], successors: { [child.urn]: root.urn } }),
      'changed "custom"',
    ],
    [
      "names a successor that is not there",
      ([root, child]) => ({ newState: [root], successors: { [child.urn]: "x" } }),
      "did not return it",
    ],
    ["names successors alone", ([root, child]) => ({ successors: { [child.urn]: root.urn } }), "no `newState`"],
    ["returns one twice", (state) => ({ newState: [...state, state[1]] }), "twice"],
    ["returns no list", () => ({ newState: {} }), "not a list"],
    ["changes an ID", rename("first", "second", { id: "other" }), 'changed "id"'],
    ["changes a provider", rename("first", "second", { provider: "other::1" }), 'changed "provider"'],
    ["lets go of an object", rename("first", "second", { external: true }), 'changed "external"'],
    ["takes protection off", rename("first", "second", { protect: false }), 'changed "protect"'],
    ["marks one for deletion", rename("first", "second", { delete: true }), 'the field "delete"'],
    ["misspells a field", rename("first", "second", { ouputs: {} }), 'the field "ouputs"'],
    ["returns a ciphertext", rename("first", "second", { inputs: { secret } }), "not valid"],
    [
      "invents an object",
      (state) => ({ newState: [...state, { ...state[1], urn: inGroup("more"), id: "x" }] }),
      "option `import`",
    ],
    ["moves one out of the component", rename("first", "second", { parent: undefined }), "do not lead to"],
    [
      "gives a URN that does not fit",
      ([root, child]) => ({ newState: [root, { ...child, type: "lab:index:Part" }] }),
      "has the URN",
    ],
    ["makes a cycle", rename("first", "second", { dependencies: [urnOf("app")] }), "listed after it"],
    ["refers to nothing", rename("first", "second", { dependencies: [urnOf("nothing")] }), "not in the state"],
  ])("%s", async (_name, migration, message) => {
    const stack = await deployed(program("first", [], { protect: true }));
    const { codes, errorText } = await stack.up(program("second", [migration], { protect: true }));
    expect([codes, errorText, stack.journal]).toEqual([["engine/bad-migration"], expect.stringContaining(message), []]);
  });

  test.each([{ targets: [urnOf("app")] }, { excludes: [urnOf("app")] }, { dryRun: true, savePlan: true }])(
    "would change the state with %j",
    async (flags) => {
      const stack = await deployed(program("first"));
      const { codes } = await stack.up(program("second", [rename("first", "second")]), flags);
      expect([codes, stack.journal]).toEqual([["engine/partial-migration"], []]);
      expect((await stack.up(program("first", [(newState) => ({ newState })]), flags)).codes).toEqual([]);
    },
  );
});

test("a URN that a migration has retired cannot be declared in that update", async () => {
  const stack = await deployed(program("first"));
  const { codes, calls } = await stack.up(program("first", [rename("first", "second")]));
  expect([codes, calls]).toEqual([["engine/duplicate-urn"], []]);
});

test("a migration ends as aliases do, on random graphs", async () => {
  const item = fc.record({
    isInside: fc.boolean(),
    needs: fc.array(fc.nat(), { maxLength: 2 }),
    move: fc.constantFrom("stay", "rename", "wrap"),
    edit: fc.constantFrom("none", "update", "replace", "delete-first"),
  });
  const urnAfter = (index: number, move: string) =>
    move === "wrap" ? inGroup(`r${index}`, `${GROUP}$${ITEM}`) : inGroup(move === "rename" ? `s${index}` : `r${index}`);

  const build = (items, kept: number, by?: "alias" | "migration") => async (p: Sdk) => {
    const inner = { urn: inGroup("inner", GROUP), type: GROUP, parent: urnOf("db", GROUP) };
    const migration = ([root, ...children]) => {
      const moved = children.map((child) => {
        const index = Number(child.urn.at(-1));
        const { move } = items[index];
        return { ...child, urn: urnAfter(index, move), parent: move === "wrap" ? inner.urn : root.urn };
      });
      const moves = children.map(({ urn }, place) => [urn, moved[place].urn]).filter(([from, to]) => from !== to);
      return { newState: [root, ...moved, inner], successors: Object.fromEntries(moves) };
    };
    let groups;
    const declareGroups = async () => {
      const db = await p.group("db", { stateMigrations: await callbacks(p, by === "migration" ? [migration] : []) });
      return { db, inner: by && (await p.group("inner", { parent: db })) };
    };
    const made = [];
    for (const [index, { isInside, needs, move, edit }] of items.slice(0, kept).entries()) {
      const sources = index > 0 ? needs.map((need) => made[need % index]) : [];
      const edits = { update: { size: 2 }, replace: { path: 2 }, "delete-first": { path: 2, deleteFirst: true } };
      // Declared late, so that the migration meets steps that are over and cascades that have begun.
      if (isInside) groups ??= await declareGroups();
      const moves = isInside && by ? move : "stay";
      const options = {
        parent: isInside ? groups[moves === "wrap" ? "inner" : "db"] : undefined,
        aliases: by === "alias" && isInside ? [{ urn: inGroup(`r${index}`) }] : [],
        dependsOn: sources,
        from: sources.length > 0 ? { key: sources[0] } : {},
      };
      made.push(await p.item(`${moves === "rename" ? "s" : "r"}${index}`, (by && edits[edit]) ?? {}, options));
    }
  };

  const outcomeOf = async (items, kept: number, by) => {
    const stack = await deployed(build(items, items.length));
    const { preview } = await stack.preview(build(items, kept, by));
    const { codes, calls } = await stack.up(build(items, kept, by), { approved: preview });
    const state = stack.snapshot.resources.map(({ urn, id, custom, dependencies }) => [
      urn,
      custom && id?.length,
      dependencies,
    ]);
    const ended = { codes, calls: calls.toSorted(), state: state.map(String).toSorted() };
    await stack.destroy();
    return { ...ended, left: stack.cloud.objects.size };
  };
  await fc.assert(
    fc.asyncProperty(fc.array(item, { minLength: 2, maxLength: 7 }), fc.nat(2), async (items, dropped) => {
      const expected = await outcomeOf(items, items.length - dropped, "alias");
      expect(await outcomeOf(items, items.length - dropped, "migration")).toEqual({ ...expected, codes: [], left: 0 });
    }),
    { seed: 1, numRuns: 8 },
  );
});
