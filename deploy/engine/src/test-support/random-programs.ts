import fc from "fast-check";
import { HASHED, NAMED, NAMELESS, UNCHECKED } from "./named-objects.js";
import type { Handle, Sdk } from "./program.js";

/** Slots 0 and 3 are providers and slot 1 is a component. The last three get their IDs from their inputs. */
const SLOTS = 9;
const ITEM_SLOTS = [2, 4, 5];
const NAMED_SLOTS = [6, 7, 8];

const sometimes = <T>(value: fc.Arbitrary<T>, odds: number) =>
  fc.oneof({ weight: odds, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const rarely = (odds: number) => sometimes(fc.constant(true), odds);
const slot = fc.nat(SLOTS - 1);

/** A resource refers to others by slot. A slot that does not come before it in the program is ignored. */
const resource = fc.record({
  absent: rarely(5),
  renamed: rarely(4),
  /** A rename is then a create and a delete. */
  noAlias: rarely(2),
  adopts: sometimes(fc.constantFrom("import", "read"), 5),
  /** It is declared in an `apply` of that slot's output. */
  inApplyOf: sometimes(slot, 5),
  key: sometimes(fc.constant(1), 3),
  value: sometimes(fc.constant(1), 2),
  keyFrom: sometimes(slot, 2),
  valueFrom: sometimes(slot, 2),
  dependsOn: sometimes(slot, 2),
  parent: sometimes(slot, 8),
  provider: sometimes(fc.constantFrom(0, 3), 2),
  deletedWith: sometimes(fc.constantFrom(...ITEM_SLOTS), 4),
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
  /** The named resources take over one another's paths. */
  rotated: rarely(6),
  /** The last resource is declared only after the program has said that it is done. */
  lastIsLate: rarely(6),
});
export const randomIdRule = fc.constantFrom(NAMED, NAMED, HASHED, UNCHECKED, NAMELESS);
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

/** The resources register side by side. Those of the named slots have the type `namedType`. */
export function programOf(program: RandomProgram, namedType: string, throwsAfter?: number) {
  const { resources, order = slots, lastIsLate } = program;
  return async (p: Sdk) => {
    const handles = new Map<number, Promise<Handle | undefined>>();
    const declared = order.slice(0, throwsAfter).filter((index) => !resources[index].absent);
    const late = lastIsLate && throwsAfter === undefined ? declared.pop() : undefined;
    for (const index of declared) handles.set(index, declare(p, program, namedType, index, new Map(handles)));
    await Promise.all(handles.values());
    if (throwsAfter !== undefined) throw new Error("on purpose");
    // With nothing to wait for, the registration is on its way before the program's exit is seen.
    const bare = { ...program, resources: resources.map(({ key, value, renamed }) => ({ key, value, renamed })) };
    if (late !== undefined) p.onWayOut = () => declare(p, bare as RandomProgram, namedType, late, undefined);
  };
}

async function declare(
  p: Sdk,
  { resources, rotated }: RandomProgram,
  namedType: string,
  index: number,
  earlier: Map<number, Promise<Handle | undefined>> | undefined,
): Promise<Handle | undefined> {
  const { renamed, noAlias, adopts, key = 0, value = 0, ...spec } = resources[index];
  const isProviderSlot = index === 0 || index === 3;
  // A child would inherit `deletedWith`, and not be inside the box.
  if (resources[spec.parent ?? index].deletedWith !== undefined) spec.parent = undefined;
  const related = earlier && (await relationsOf(spec, isProviderSlot, earlier));
  if (earlier && !related) return undefined;

  const [name, otherName] = renamed ? [`r${index}x`, `r${index}`] : [`r${index}`, `r${index}x`];
  const { provider, box, ...relations } = related ?? {};
  const options = {
    ...relations,
    aliases: noAlias ? [] : [{ spec: { name: otherName } }],
    deleteBeforeReplace: spec.deleteBeforeReplace,
    protect: spec.protect ?? false,
    retainOnDelete: spec.retainOnDelete ?? false,
    ignoreChanges: spec.ignoreKey ? ["key"] : [],
    replaceOnChanges: spec.replaceOnValue ? ["value"] : [],
  };
  if (index === 1) return p.group(name, options, { value });
  if (isProviderSlot) return p.provider(name, { region: `region${key}`, value }, options);
  if (ITEM_SLOTS.includes(index)) {
    const contained = box && { deletedWith: box.urn, from: { ...options.from, box } };
    return p.item(name, { key, value }, { ...options, provider, ...contained });
  }

  const path = `path${(index + (rotated ? 1 : 0)) % NAMED_SLOTS.length}`;
  const adoption = namedType === NAMED ? adopts : undefined;
  if (adoption === "read") return void (await p.read(name, path, NAMED, {}, provider));
  const importId = adoption && path;
  return p.item(name, { path, key, value }, { ...options, provider, type: namedType, importId });
}

/** Resolves with nothing when the resource is in an `apply` that does not run. */
async function relationsOf(
  spec: Partial<RandomProgram["resources"][number]>,
  isProviderSlot: boolean,
  earlier: Map<number, Promise<Handle | undefined>>,
) {
  const find = async (other?: number) => (other === undefined ? undefined : earlier.get(other));
  const findObject = async (other?: number) => ([0, 1, 3].includes(other!) ? undefined : find(other));
  const trigger = await findObject(spec.inApplyOf);
  if (trigger && (trigger.result !== "success" || !trigger.id)) return undefined;

  const sources = {
    [isProviderSlot ? "region" : "key"]: await findObject(spec.keyFrom),
    value: await findObject(spec.valueFrom),
  };
  return {
    from: Object.fromEntries(Object.entries(sources).filter(([, source]) => source)) as Record<string, Handle>,
    dependsOn: [await find(spec.dependsOn)].filter((handle) => handle !== undefined),
    parent: await find(spec.parent),
    replaceWith: [(await findObject(spec.replaceWith))?.urn].filter((urn) => urn !== undefined),
    provider: (await find(spec.provider))?.reference,
    box: await find(spec.deletedWith),
  };
}
