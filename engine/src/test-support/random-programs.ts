import fc from "fast-check";
import type { Handle, Sdk } from "./program.js";

const SLOTS = 7;

const sometimes = <T>(value: fc.Arbitrary<T>, odds: number) =>
  fc.oneof({ weight: odds, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const rarely = (odds: number) => sometimes(fc.constant(true), odds);
const slot = fc.nat(SLOTS - 1);

/** A resource refers to others by slot. A slot that does not come before it in the program is ignored. */
const resource = fc.record({
  absent: rarely(5),
  renamed: rarely(6),
  key: sometimes(fc.constant(1), 3),
  value: sometimes(fc.constant(1), 2),
  keyFrom: sometimes(slot, 2),
  valueFrom: sometimes(slot, 2),
  dependsOn: sometimes(slot, 2),
  parent: sometimes(slot, 8),
  provider: sometimes(fc.constantFrom(0, 3), 2),
  deletedWith: sometimes(slot, 10),
  replaceWith: sometimes(slot, 10),
  deleteBeforeReplace: rarely(2),
  protect: rarely(15),
  retainOnDelete: rarely(12),
  ignoreKey: rarely(10),
  replaceOnValue: rarely(8),
});

const slots = [...Array(SLOTS).keys()];

export const randomProgram = fc.record({
  resources: fc.array(resource, { minLength: SLOTS, maxLength: SLOTS }),
  order: sometimes(fc.shuffledSubarray(slots, { minLength: SLOTS }), 2),
  region: sometimes(fc.constant("west"), 8),
});
export type RandomProgram = typeof randomProgram extends fc.Arbitrary<infer Value> ? Value : never;

export const randomRound = fc.record({
  kind: fc.constantFrom("update", "update", "update", "update", "update", "destroy", "refresh"),
  program: randomProgram,
  throwsAfter: sometimes(slot, 8),
  targets: sometimes(fc.array(slot, { minLength: 1, maxLength: 3 }), 3),
  excludes: sometimes(fc.array(slot, { minLength: 1, maxLength: 2 }), 8),
  replace: sometimes(fc.array(slot, { minLength: 1, maxLength: 2 }), 6),
  dependents: rarely(1),
  refresh: rarely(5),
  continueOnError: rarely(2),
  withPlan: rarely(4),
  parallel: fc.constantFrom(1, 2, 64),
  /** The numbers of the provider calls that fail. */
  faults: fc.array(fc.tuple(fc.nat(6), fc.constantFrom("error", "error", "partial", "crash")), { maxLength: 2 }),
  interruption: sometimes(fc.tuple(fc.nat(6), fc.constantFrom("signal", "killSignal")), 4),
  vanishes: sometimes(slot, 8),
});
export type RandomRound = typeof randomRound extends fc.Arbitrary<infer Value> ? Value : never;

/** Matches a slot's resource under either of its names. */
export const globOf = (index: number) => `**::r${index}*`;

/** Slots 0 and 3 are providers, slot 1 is a component, and the rest are items. They register side by side. */
export function programOf({ resources, order = slots }: RandomProgram, throwsAfter?: number) {
  return async (p: Sdk) => {
    const handles = new Map<number, Promise<Handle>>();
    const register = async (index: number, earlier: Map<number, Promise<Handle>>) => {
      const { renamed, key, value, ignoreKey, replaceOnValue, ...spec } = resources[index];
      const find = async (other?: number) => (other === undefined ? undefined : earlier.get(other));
      const findItem = async (other?: number) => ([0, 1, 3].includes(other!) ? undefined : find(other));
      const sources = {
        [index % 3 === 0 && index < 6 ? "region" : "key"]: await findItem(spec.keyFrom),
        value: await findItem(spec.valueFrom),
      };
      const [name, otherName] = renamed ? [`r${index}x`, `r${index}`] : [`r${index}`, `r${index}x`];
      const options = {
        from: Object.fromEntries(Object.entries(sources).filter(([, source]) => source)) as Record<string, Handle>,
        dependsOn: [await find(spec.dependsOn)].filter((handle) => handle !== undefined),
        parent: await find(spec.parent),
        aliases: [{ spec: { name: otherName } }],
        deletedWith: (await findItem(spec.deletedWith))?.urn,
        replaceWith: [(await findItem(spec.replaceWith))?.urn].filter((urn) => urn !== undefined),
        deleteBeforeReplace: spec.deleteBeforeReplace,
        protect: spec.protect ?? false,
        retainOnDelete: spec.retainOnDelete,
        ignoreChanges: ignoreKey ? ["key"] : [],
        replaceOnChanges: replaceOnValue ? ["value"] : [],
      };
      if (index === 1) return p.group(name, options, { value: value ?? 0 });
      if (index === 0 || index === 3)
        return p.provider(name, { region: `region${key ?? 0}`, value: value ?? 0 }, options);
      return p.item(
        name,
        { key: key ?? 0, value: value ?? 0 },
        { ...options, provider: (await find(spec.provider))?.reference },
      );
    };
    for (const index of order.slice(0, throwsAfter)) {
      if (!resources[index].absent) handles.set(index, register(index, new Map(handles)));
    }
    await Promise.all(handles.values());
    if (throwsAfter !== undefined) throw new Error("on purpose");
  };
}
