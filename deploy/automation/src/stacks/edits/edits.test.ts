import { createUrn, rootStackUrn } from "@purlin/protocol/urn";
import { ResourceReference, Secret } from "@purlin/protocol/values";
import { checkIntegrity } from "@purlin/state/snapshot";
import { describe, expect, test } from "vitest";
import { renderGraph } from "../graph.js";
import { resourceRows } from "../tree.js";
import { deleteResources } from "./delete.js";
import { markResources } from "./mark.js";
import { moveResources } from "./move.js";
import { renameResource, renameStackUrns } from "./rename.js";

function sample(stack = "dev", project = "shop", region = "eu") {
  const root = {
    urn: rootStackUrn(stack, project),
    type: "pulumi:pulumi:Stack",
    custom: false,
    inputs: {},
    outputs: {},
  };
  const make = (type: string, name: string, more: any = {}) => ({
    urn: createUrn(stack, project, more.parent, type, name),
    type,
    custom: true,
    id: `${name}-${stack}`,
    inputs: {},
    outputs: {},
    ...more,
  });
  const provider = make("pulumi:providers:cloud", "default", { inputs: { region } });
  const managed = { parent: root.urn, provider: `${provider.urn}::${provider.id}` };
  const group = make("my:index:Group", "group", { parent: root.urn, custom: false, id: undefined });
  const net = make("cloud:index:Net", "net", { ...managed, parent: group.urn });
  const app = make("cloud:index:App", "app", {
    ...managed,
    dependencies: [net.urn],
    propertyDependencies: { net: [net.urn] },
    inputs: { net: new Secret(new ResourceReference(net.urn, net.id)) },
  });
  return { root, provider, group, net, app, snapshot: snapshotOf(root, provider, group, net, app) };
}

const snapshotOf = (...resources) => ({ resources, pendingOperations: [] });
const names = ({ resources }) => resources.map(({ urn }) => urn.split("::").at(-1));
const { root, provider, group, net, app, snapshot } = sample();

describe("state delete", () => {
  const forget = (state, options) => {
    const shown = state.resources.map((resource) => ({ ...resource, id: resource.id?.replace("hunter2", "[secret]") }));
    return deleteResources(state, options, async () => shown);
  };

  test.each([
    ["a resource that nothing needs", { urns: [app.urn] }, ["shop-dev", "default", "group", "net"]],
    ["several at once", { urns: [net.urn, app.urn] }, ["shop-dev", "default", "group"]],
    ["a parent, with all that rests on it", { urns: [group.urn], targetDependents: true }, ["shop-dev", "default"]],
    ["a provider, with its resources", { urns: [provider.urn], targetDependents: true }, ["shop-dev", "group"]],
    ["everything", { urns: "all" as const }, []],
  ])("forgets %s", async (_name, options, left) => {
    expect(names((await forget(snapshot, options)).snapshot)).toEqual(left);
  });

  test("refuses to strand a dependent, and names it", async () => {
    await expect(forget(snapshot, { urns: [net.urn] })).rejects.toThrow(app.urn);
  });

  test("refuses a protected dependent unless forced", async () => {
    const guarded = markResources(snapshot, [app.urn], "protect", true).snapshot;
    const options = { urns: [net.urn], targetDependents: true };
    await expect(forget(guarded, options)).rejects.toThrow(/protected/);
    expect((await forget(guarded, { ...options, force: true })).affected).toEqual([net.urn, app.urn]);
  });

  test.each(["old-hunter2", "old-[secret]"])("tells a replaced entry from its successor by the ID %s", async (id) => {
    const replaced = snapshotOf(...snapshot.resources, { ...net, id: "old-hunter2", delete: true });
    await expect(forget(replaced, { urns: [net.urn] })).rejects.toThrow("with ID old-[secret] (replaced)");
    expect((await forget(replaced, { urns: [net.urn], id })).snapshot).toEqual(snapshot);
  });

  test("takes a name that only one resource has", async () => {
    expect((await forget(snapshot, { urns: ["app"] })).affected).toEqual([app.urn]);
  });

  test.each([app.urn.replace("App", "Apq"), "cloud:index:App::app"])("suggests the URN for %s", async (typed) => {
    await expect(forget(snapshot, { urns: [typed] })).rejects.toThrow(`Did you mean '${app.urn}'?`);
  });
});

describe("renames", () => {
  test("a resource's new name reaches dependencies and references inside secrets", () => {
    const renamed = renameResource(snapshot, net.urn, "a::b").snapshot;
    const urn = net.urn.replace(/net$/, "a::b");
    expect(checkIntegrity(renamed)).toEqual([]);
    expect(renamed.resources.at(-1)).toMatchObject({ dependencies: [urn], inputs: { net: { value: { urn } } } });
  });

  test("a provider's new name reaches its resources", () => {
    expect(checkIntegrity(renameResource(snapshot, provider.urn, "other").snapshot)).toEqual([]);
  });

  test("a name that is taken is refused", () => {
    expect(() => renameResource(snapshot, app.urn, "app")).toThrow(/already has/);
  });

  test("a renamed stack has the URNs that it would have been made with", () => {
    const renamed = renameStackUrns(snapshot, "prod", "store");
    expect(renamed.resources.map(({ urn }) => urn)).toEqual(
      sample("prod", "store").snapshot.resources.map(({ urn }) => urn),
    );
    expect(checkIntegrity(renamed)).toEqual([]);
  });
});

describe("state move", () => {
  const to = { stack: "prod", project: "base" };
  const other = sample("prod", "base");

  test.each([
    ["a component takes its children", { urns: [group.urn] }, ["group", "net"]],
    ["a child goes alone", { urns: [net.urn] }, ["net"]],
    ["a child takes its parents when asked", { urns: [net.urn], includeParents: true }, ["group", "net"]],
    ["the root stands for everything", { urns: [root.urn] }, ["group", "net", "app"]],
  ])("%s", (_name, options, moved) => {
    const { source, destination } = moveResources(snapshot, snapshotOf(), { ...to, ...options });
    expect(names(destination)).toEqual(["base-prod", "default", ...moved]);
    expect(names(source)).toEqual(names(snapshot).filter((name) => !moved.includes(name)));
    expect([...checkIntegrity(source), ...checkIntegrity(destination)]).toEqual([]);
  });

  test("a child that leaves its parent loses the parent's type, and the cut dependency is reported", () => {
    const { moved, cut } = moveResources(snapshot, snapshotOf(), { ...to, urns: [net.urn] });
    expect(moved).toEqual([{ from: net.urn, to: "urn:pulumi:prod::base::cloud:index:Net::net" }]);
    expect(cut).toEqual([{ dependent: app.urn, dependency: net.urn }]);
  });

  test("an equal provider in the destination is used, and a different one is refused", () => {
    const options = { ...to, urns: [app.urn] };
    const { destination } = moveResources(snapshot, snapshotOf(other.root, other.provider), options);
    expect(destination.resources.at(-1).provider).toBe(other.app.provider);
    const elsewhere = snapshotOf(other.root, sample("prod", "base", "us").provider);
    expect(() => moveResources(snapshot, elsewhere, options)).toThrow(/settings differ/);
  });

  test.each([
    ["component", group],
    ["provider", sample().provider],
  ])("a parent %s leaves its other children, which a later move can bring", (_name, parent) => {
    const [first, second] = ["first", "second"].map((name) => ({
      ...net,
      urn: createUrn("dev", "shop", parent.urn, net.type, name),
      parent: parent.urn,
    }));
    const start = snapshotOf(root, sample().provider, group, first, second);
    const options = { ...to, includeParents: true };
    const once = moveResources(start, snapshotOf(), { ...options, urns: [first.urn] });
    expect(once.source.resources).toEqual(start.resources.filter((resource) => resource !== first));
    expect(once.moved).toEqual([{ from: first.urn, to: first.urn.replace("dev::shop", "prod::base") }]);

    const { destination } = moveResources(once.source, once.destination, { ...options, urns: [second.urn] });
    expect([names(destination).slice(-2), checkIntegrity(destination)]).toEqual([["first", "second"], []]);
  });

  test("a resource of a snippet is refused", () => {
    const tied = snapshotOf(root, sample().provider, group, { ...net, unknownFields: { snippetID: "1" } });
    expect(() => moveResources(tied, snapshotOf(), { ...to, urns: [group.urn] })).toThrow(/snippet/);
  });

  test("a resource with a byte string is refused", () => {
    const bytes = { "4dabf18193072939515e22adb298388d": "803fd3297a5875dc03ca845dda5d2a98", value: "/w==" };
    const binary = snapshotOf(root, sample().provider, group, { ...net, outputs: { list: [bytes] } });
    expect(() => moveResources(binary, snapshotOf(), { ...to, urns: [group.urn] })).toThrow(/byte string\): net/);
  });

  test("a name that the destination has is refused", () => {
    expect(() => moveResources(snapshot, other.snapshot, { ...to, urns: [app.urn] })).toThrow(other.app.urn);
  });
});

test("the tree puts children under their parents", () => {
  const rows = resourceRows(snapshot.resources).map(({ branch, name }) => branch + name);
  expect(rows).toEqual(["shop-dev", "├─ group", "│  └─ net", "└─ app", "default"]);
});

test("the graph labels dependencies, and names stay text", () => {
  const graph = renderGraph(renameResource(snapshot, app.urn, 'a"]; x\\').snapshot.resources, { shortNodeName: true });
  expect(graph).toContain(String.raw`Resource4 [label="a\"]; x\\"];`);
  expect(graph).toContain('Resource3 -> Resource4 [color="#246C60", label="net"];');
});
