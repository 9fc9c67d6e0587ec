// The real engine and the real bridge, over a fake Terraform provider.
import { inspect } from "node:util";
import { fromJson, NO_OTHER_OUTPUTS, Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { TestStack } from "../../../../deploy/engine/src/test-support/stack.js";
import { idleBridge } from "../../../../providers/src/terraform/test-support/fake-plugin.js";
import { computed, optional, required } from "../../../../providers/src/terraform/test-support/shapes.js";
import standInV1 from "./fixtures/stand-in-id-v1.json";

const TYPE = "shop:index/item:Item";
const FIELDS = {
  id: computed("string"),
  name: required("string"),
  fixed: optional("string"),
  serial: computed("string"),
};
const BRIDGE = { name: "terraform-provider", version: "1.0.0", parameterization: "e30=" };

/** An item's ID is its name, which an update can change. A change of `fixed` replaces it. */
function shop() {
  const stack = new TestStack();
  const objects = new Map();
  let calls = [];
  let serial = 0;

  async function launchProvider() {
    let server;
    const keyOf = ({ id }) => `${server}/${id}`;
    const apply = ({ prior, planned }) => {
      if (prior) calls.push(`${planned ? "update" : "delete"} ${prior.name}`);
      else calls.push(`create ${planned.name}`);
      const state = planned && { ...planned, id: planned.name, serial: prior?.serial ?? `serial-${++serial}` };
      if (prior) objects.delete(keyOf(prior));
      if (state) objects.set(keyOf(state), state);
      return { state };
    };
    const { bridge } = idleBridge(FIELDS, {
      settings: { server: optional("string"), token: optional("string") },
      configure: ({ config }) => void (server = config.server ?? world.environment),
      plan: ({ prior, proposed }) => ({
        state: prior ? proposed : { ...proposed, id: UNKNOWN, serial: UNKNOWN },
        replace: ["fixed"],
      }),
      import: ({ id }) => ({ state: { id } }),
      read: ({ state }) => ({ state: objects.get(keyOf(state)) }),
      apply,
    });
    return { client: bridge, stop: async () => {} };
  }

  const withHelpers = (program) => async (sdk) => {
    const provider = async (name, settings, options) => {
      const inputs = { version: "1.0.0", __internal: BRIDGE, ...settings };
      return (await sdk.register(name, inputs, { type: "pulumi:providers:shop", custom: true, ...options })).reference;
    };
    const home = await provider("home", world.settings);
    const item = (name, inputs = {}, options = {}) =>
      sdk.register(name, { name, ...inputs }, { type: TYPE, custom: true, provider: home, ...options });
    await program({ item, provider });
  };
  const plugins = { launchProvider };
  const preview = (program, flags, snapshot = stack.snapshot) =>
    Object.assign(new TestStack(), { snapshot }).preview(withHelpers(program), { plugins, ...flags });
  async function up(program, flags = {}) {
    calls = [];
    const foresee = async (base) => (await preview(program, {}, base)).preview;
    const rehearse = async (base) => (await preview(program, { isRehearsal: true }, base)).preview;
    const result = await stack.up(withHelpers(program), { plugins, foresee, rehearse, ...flags });
    expect(result.errorText).toBe("");
    return { ...result, calls };
  }
  const world = { stack, objects, up, preview, plugins, settings: {}, environment: "first" };
  return world;
}

/** The options of a resource whose input `fixed` comes from `source`. */
const using = (source, more) => ({
  dependsOn: [source],
  propertyDependencies: { fixed: { urns: [source.urn] } },
  ...more,
});
const replacedIn = ({ steps }) => steps.filter((step) => step.startsWith("replace ")).sort();

describe("a replacement", () => {
  const program =
    (fixed, declare) =>
    async ({ item, provider }) =>
      declare(item, await item("root", { fixed }), provider);

  test("spares a dependent whose input stays, and deletes first one whose input changes", async () => {
    const world = shop();
    const dependents = async (item, root) => {
      await item("byName", { fixed: root.outputs.name.toUpperCase() }, using(root));
      await item("bySerial", { fixed: root.outputs.serial }, using(root));
    };
    await world.up(program("1", dependents));
    const shown = await world.preview(program("2", dependents), { savePlan: true });
    expect(replacedIn(shown)).toEqual(["replace bySerial", "replace root"]);
    const { calls } = await world.up(program("2", dependents), { approved: shown.preview, plan: shown.plan });
    expect(calls).toEqual(["delete bySerial", "delete root", "create root", "create bySerial"]);
  });

  test("makes a spared dependent again if it went with the original", async () => {
    const world = shop();
    const inside = (item, root) => item("inside", { fixed: root.outputs.name }, using(root));
    await world.up(program("1", inside));
    const vanishing = (item, root) => {
      if (root.id) world.objects.delete("first/inside");
      return inside(item, root);
    };
    const { preview: approved, plan } = await world.preview(program("2", vanishing), { savePlan: true });
    const { calls } = await world.up(program("2", vanishing), { approved, plan });
    expect(calls).toEqual(["delete root", "create root", "create inside"]);
  });

  test.each([
    ["protected", { protect: true }, {}, "engine/protected"],
    ["excluded", {}, { excludes: ["**::inside"] }, "engine/untargeted-delete"],
    ["no target", {}, { targets: ["**::root"] }, "engine/untargeted-delete"],
  ])("is refused when a dependent that may be inside is %s", async (_name, options, flags, code) => {
    const world = shop();
    const inside = (item, root) => item("inside", { fixed: root.outputs.name }, using(root, options));
    await world.up(program("1", inside));
    expect((await world.preview(program("2", inside), flags)).codes).toEqual([code]);
  });

  test("deletes first a dependent that the program has dropped, and counts that as a delete", async () => {
    const world = shop();
    await world.up(program("1", (item, root) => item("inside", { fixed: root.id }, using(root))));
    const alone = program("2", () => {});
    const { plan } = await world.preview(alone, { savePlan: true });
    const { calls, steps } = await world.up(alone, { plan });
    expect(calls).toEqual(["delete inside", "delete root", "create root"]);
    expect(steps).toContain("delete inside");
  });

  test("keeps a dependent that only a known ID declares", async () => {
    const world = shop();
    const late = (item, root) => root.id && item("late", {}, { dependsOn: [root] });
    await world.up(program("1", late));
    expect((await world.up(program("2", late))).calls).toEqual(["delete root", "create root"]);
  });

  test.each(["name", "id"])("keeps a dependent in an `apply` that holds the same %s afterwards", async (output) => {
    const world = shop();
    const late = (item, root) => root.id && item("late", { fixed: root.outputs[output] }, using(root));
    await world.up(program("1", late));
    expect((await world.up(program("2", late))).calls).toEqual(["delete root", "create root"]);
  });

  test("deletes first a dependent in an `apply` that holds a name which changes", async () => {
    const world = shop();
    const named =
      (name) =>
      async ({ item }) => {
        const root = await item("root", { name, fixed: name });
        if (root.id) await item("late", { fixed: root.id }, using(root));
      };
    await world.up(named("old"));
    expect((await world.up(named("new"))).calls).toEqual(["delete late", "delete old", "create new", "create late"]);
  });

  test("tells a preview that the outputs which are left out are unset, unless the provider could not plan", async () => {
    const world = shop();
    const told = [];
    const { errorText } = await world.preview(async ({ item, provider }) => {
      const root = await item("root");
      const blind = await item("blind", {}, { provider: await provider("inner", { token: root.outputs.serial }) });
      told.push(root.outputs[NO_OTHER_OUTPUTS], blind.outputs[NO_OTHER_OUTPUTS]);
    });
    expect([errorText, told]).toEqual(["", [true, undefined]]);
  });

  test("that gives a provider its settings deletes that provider's dependents while they can be reached", async () => {
    const world = shop();
    const behind = async (item, root, provider) => {
      const reference = await provider("inner", { token: root.outputs.serial }, { dependsOn: [root] });
      await item("kept", {}, { provider: reference });
      await item("bySerial", { fixed: root.outputs.serial }, using(root, { provider: reference }));
    };
    await world.up(program("1", behind));
    const shown = await world.preview(program("2", behind));
    expect(shown.steps.filter((step) => step.endsWith("kept"))).toEqual([]);
    const { calls } = await world.up(program("2", behind), { approved: shown.preview });
    expect(calls).toEqual(["delete bySerial", "delete root", "create root", "create bySerial"]);
  });
});

describe("a provider whose settings come from a resource that changes", () => {
  const program =
    (inputs, declares) =>
    async ({ item, provider }) => {
      const root = await item("root", inputs);
      const relay = await item("relay", {}, { dependsOn: [root] });
      if (!declares(root)) return;
      const inner = await provider("inner", { token: root.outputs.name }, { dependsOn: [relay] });
      const first = await item("first", {}, { provider: inner });
      await item("second", {}, { provider: inner, dependsOn: [first] });
    };
  const [always, never] = [() => true, () => false];

  test.each([
    ["replaced", { fixed: "2" }, ["delete root", "create root"]],
    ["updated", { name: "other" }, ["update root"]],
  ])("deletes what was dropped with it before the resource is %s", async (_name, inputs, rest) => {
    const world = shop();
    await world.up(program({}, always));
    const { preview: approved, plan } = await world.preview(program(inputs, never), { savePlan: true });
    const { calls, steps } = await world.up(program(inputs, never), { approved, plan });
    expect(calls).toEqual(["delete second", "delete first", ...rest]);
    expect(steps).toEqual(expect.arrayContaining(["delete first", "delete second", "delete inner"]));
  });

  test("keeps its resources when they are declared in an `apply`", async () => {
    const world = shop();
    const onceKnown = ({ id }) => id;
    await world.up(program({}, onceKnown));
    expect((await world.up(program({ fixed: "2" }, onceKnown))).calls).toEqual(["delete root", "create root"]);
  });
});

describe("an update that renames an object", () => {
  const program =
    (name, output, options) =>
    async ({ item }) => {
      const root = await item("root", { name });
      await item("inside", { fixed: output === "id" ? root.id : root.outputs[output] }, using(root, options));
    };

  test("gives the new ID to the state and the dependents", async () => {
    const world = shop();
    await world.up(program("old", "id"));
    await world.up(program("new", "id"));
    expect([world.stack.get("root").id, world.objects.get("first/inside").fixed]).toEqual(["new", "new"]);
  });

  test("comes after the delete of a dependent that it replaces", async () => {
    const world = shop();
    await world.up(program("old", "name"));
    expect((await world.up(program("new", "name"))).calls).toEqual(["delete inside", "update old", "create inside"]);
  });

  test("leaves a dependent that is to be created first", async () => {
    const world = shop();
    await world.up(program("old", "name"));
    const createFirst = { deleteBeforeReplace: false, deleteBeforeReplaceDefined: true };
    expect((await world.up(program("new", "name", createFirst))).calls[0]).toBe("update old");
  });
});

describe("a provider that is pointed elsewhere", () => {
  const program = ({ item }) => item("thing");

  test.each([
    ["its settings", { settings: { server: "second" } }],
    ["its environment", { environment: "second" }],
  ])("by %s makes its resources there", async (_name, change) => {
    const world = shop();
    await world.up(program);
    Object.assign(world, change);
    expect((await world.preview(program)).steps).toContain("create thing");
    await world.up(program);
    expect([...world.objects.keys()]).toEqual(["first/thing", "second/thing"]);
    expect(world.stack.ids).toEqual(["thing"]);
  });

  test("takes over what it finds there, unless told not to read", async () => {
    const world = shop();
    await world.up(program);
    world.objects.set("second/thing", { id: "thing", name: "thing", fixed: null, serial: "theirs" });
    world.environment = "second";
    await world.up(program, { refresh: false });
    expect(world.stack.get("thing").outputs.serial).toBe("serial-1");
    expect((await world.up(program)).calls).toEqual([]);
    expect(world.stack.get("thing").outputs.serial).toBe("theirs");
  });
});

describe("an ID that holds a secret", () => {
  const NAME = "planted-walrus-41";

  /** All that a run wrote or showed, less what is encrypted or masked. */
  function inTheClear({ stack }, { events }) {
    return inspect([stack.journal, events], { depth: null, maxArrayLength: null, maxStringLength: null });
  }

  test("is saved as a stand-in, while the program and the provider get the real one", async () => {
    const world = shop();
    const program = async ({ item }) => {
      const root = await item("root", { name: new Secret(NAME) });
      await item("user", { fixed: root.id }, using(root));
    };
    expect(inTheClear(world, await world.up(program))).not.toContain(NAME);
    const { id } = world.stack.get("root");
    expect(id).toMatch(/^secret-/);
    expect(world.objects.get("first/user").fixed).toBe(NAME);
    expect((await world.up(program)).calls).toEqual([]);
    await world.stack.refresh({ plugins: world.plugins });
    expect(world.stack.get("root").id).toBe(id);
    await world.stack.destroy({ plugins: world.plugins });
    expect(world.objects.size).toBe(0);
  });

  test("is hidden at the next update of a state that has it in the clear", async () => {
    const world = shop();
    const program = ({ item }) => item("root", { name: new Secret(NAME) });
    await world.up(program);
    const resources = world.stack.snapshot.resources.map((each) => (each.type === TYPE ? { ...each, id: NAME } : each));
    world.stack.snapshot = { ...world.stack.snapshot, resources };
    expect((await world.up(program)).calls).toEqual([]);
    expect(world.stack.get("root").id).toMatch(/^secret-/);
  });

  test("stays readable in version 1 of its format", async () => {
    const world = shop();
    const seen = [];
    const program = async ({ item }) => seen.push((await item("root", { name: new Secret(NAME) })).id);
    await world.up(program);
    const saved = { id: standInV1.id, outputs: fromJson(standInV1.outputs) };
    const resources = world.stack.snapshot.resources.map((each) => (each.type === TYPE ? { ...each, ...saved } : each));
    world.stack.snapshot = { ...world.stack.snapshot, resources };
    expect((await world.up(program)).calls).toEqual([]);
    expect([seen.at(-1), world.stack.get("root").id]).toEqual([NAME, standInV1.id]);
    await world.stack.destroy({ plugins: world.plugins });
    expect(world.objects.size).toBe(0);
  });

  test("is not saved as the ID that was imported", async () => {
    const world = shop();
    world.objects.set(`first/${NAME}`, { id: NAME, name: NAME, fixed: null, serial: "theirs" });
    const program = ({ item }) => item("root", { name: new Secret(NAME) }, { importId: NAME });
    expect(inTheClear(world, await world.up(program))).not.toContain(NAME);
    expect((await world.up(program)).steps).toEqual([]);
  });
});
