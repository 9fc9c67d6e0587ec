// Refactors random programs, knowing which object each resource really is.
import { urnName } from "@purlin/protocol/urn";
import fc from "fast-check";
import { expect } from "vitest";
import { MovingProject } from "./project.js";

const small = fc.nat(2);
const edit = fc.record({
  kind: fc.constantFrom("rename", "rename", "reparent", "rename-group", "drop", "add", "add-under-old-name", "resize"),
  pick: fc.nat(20),
  size: fc.nat(1),
  group: small,
  isLinked: fc.boolean(),
});
const histories = fc.tuple(
  fc.array(edit, { minLength: 2, maxLength: 6 }),
  fc.array(fc.array(edit, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 3 }),
);

class Model {
  items = [];
  groups = [undefined, "g1", "g2"];
  round = 0;
  count = 0;
  /** Names that earlier refactors gave up. */
  oldNames = [];
  leftNames = [];

  /** Objects of one round may be twins. Those of two rounds are alike, but a program could tell them apart. */
  add({ pick, size, group, isLinked }, name = `n${++this.count}`) {
    const source = isLinked ? this.items[pick % this.items.length] : undefined;
    this.items.push({ name, group, source, inputs: { size, zone: "a", tier: "hot", round: this.round } });
  }

  apply(change) {
    const { kind, pick, group } = change;
    const item = this.items[pick % this.items.length];
    if (kind === "add" || !item) this.add(change);
    else if (kind === "add-under-old-name") this.add(change, this.oldNames.pop());
    else if (kind === "reparent") item.group = group;
    else if (kind === "rename-group") this.groups[group] &&= `g${++this.count + 2}`;
    else if (kind === "resize")
      Object.assign(item, { inputs: { ...item.inputs, size: ++this.count + 2 }, isEdited: true });
    else if (kind === "drop")
      this.items = this.items.filter((other) => other !== item || this.items.some(({ source }) => source === item));
    else {
      this.leftNames.push(item.name);
      item.name = `n${++this.count}`;
    }
  }

  refactor(changes) {
    this.round++;
    this.oldNames.push(...this.leftNames.splice(0));
    for (const change of changes) this.apply(change);
  }

  program = async (p) => {
    const [parents, made] = [new Map(), new Map()];
    for (const name of new Set(this.items.map(({ group }) => this.groups[group])))
      if (name) parents.set(name, await p.group(name));
    for (const item of this.items) {
      const from = item.source ? { source: made.get(item.source) } : {};
      made.set(item, await p.item(item.name, item.inputs, { parent: parents.get(this.groups[item.group]), from }));
    }
  };

  idsIn({ engine }) {
    return new Map(this.items.map((item) => [item, engine.get(item.name).id]));
  }
}

async function followHistory([first, refactors]) {
  const [model, project] = [new Model(), new MovingProject()];
  for (const change of first) model.add(change);
  const [dev, prod] = [await project.deployed(model.program), await project.deployed(model.program, "prod")];
  const [inProd, atFirst] = [model.idsIn(prod), model.idsIn(dev)];

  for (const changes of refactors) {
    const before = model.idsIn(dev);
    const names = new Map(model.items.map((item) => [item, item.name]));
    model.refactor(changes);
    // A person who knows the truth.
    const choose = async ({ to, candidates }) => {
      const item = model.items.find(({ name }) => name === urnName(to));
      return candidates.find((urn) => urnName(urn) === names.get(item));
    };
    expect((await dev.accept(model.program, choose)).errors).toEqual([]);
    const owners = new Map([...before].map(([item, id]) => [id, item]));
    for (const [item, id] of model.idsIn(dev)) {
      expect(owners.get(id) ?? item, "two objects were joined").toBe(item);
      if (before.has(item) && !item.isEdited) expect(id, "an object was lost").toBe(before.get(item));
    }
  }

  expect((await prod.up(model.program)).errors).toEqual([]);
  const [inDev, now] = [model.idsIn(dev), model.idsIn(prod)];
  for (const item of model.items.filter((kept) => inDev.get(kept) === atFirst.get(kept))) {
    expect(now.get(item), "the other stack lost an object").toBe(inProd.get(item));
  }
}

export function checkRandomRefactors(seed: number, numRuns: number) {
  return fc.assert(fc.asyncProperty(histories, followHistory), { seed, numRuns });
}
