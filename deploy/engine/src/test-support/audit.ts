import { urnName } from "@purlin/protocol/urn";
import { isProvider, type ResourceState, type Snapshot } from "@purlin/state/snapshot";
import { HASHED } from "./named-objects.js";
import type { Outcome, TestStack } from "./stack.js";

/** The key of a resource's object in the cloud. */
export const addressIn = ({ outputs }: ResourceState) => String(outputs.arn as string).slice("arn:".length);

const hasObject = (state: ResourceState) => state.custom && !isProvider(state) && !state.pendingReplacement;

/** Holds a stack's state against its cloud, in both directions. */
export class Audit {
  /** A throw inside a provider call would pass for the provider's own failure. */
  readonly complaints: string[] = [];
  /** Objects that the state may let go of: those that are retained or only read. */
  readonly #releasable = new Set<string>();
  /** Objects that went without the engine being told. */
  readonly #lost = new Set<string>();

  constructor(readonly stack: TestStack) {}

  loseObjectOf(namePrefix: string) {
    const { cloud } = this.stack;
    const [address] = [...cloud.objects].find(([, { name }]) => name.startsWith(namePrefix)) ?? [];
    if (address) cloud.remove(address);
    for (const missing of this.missing()) this.#lost.add(missing);
  }

  /** The objects that the state lists and the cloud lacks. What waits for deletion need not exist. */
  missing() {
    const listed = this.stack.snapshot.resources.filter((state) => hasObject(state) && !state.delete);
    return listed.map(addressIn).filter((address) => !this.stack.cloud.objects.has(address));
  }

  /** The option covers the objects that the resource had before, and its children. */
  noteRetained(namePrefix: string) {
    const covered = new Set<string | undefined>();
    for (const state of this.stack.snapshot.resources) {
      if (!urnName(state.urn).startsWith(namePrefix) && !covered.has(state.parent)) continue;
      covered.add(state.urn);
      this.#releasable.add(addressIn(state));
    }
  }

  afterRun(base: Snapshot, { outcome, codes }: Outcome, wasKilled: boolean) {
    this.noteForgotten(this.stack.snapshot, base);
    const wasCutOff = codes.includes("provider/unknown-outcome") || this.stack.pending.length > 0;
    // Two resources that share an object may both have been on their way out.
    const listedBefore = wasKilled ? base.resources.filter(hasObject).map(addressIn) : [];
    const isShared = (address: string) => listedBefore.indexOf(address) !== listedBefore.lastIndexOf(address);
    // What is only read is not the stack's to make again, so the run can only fail.
    const read = this.stack.snapshot.resources.filter(({ external }) => external).map(addressIn);
    for (const address of this.missing()) {
      if (wasCutOff || isShared(address) || (read.includes(address) && outcome !== "succeeded"))
        this.#lost.add(address);
      if (!this.#lost.has(address)) this.complaints.push(`${address} is listed but gone, after a run that ${outcome}`);
    }
  }

  noteForgotten({ resources, pendingOperations }: Snapshot, base: Snapshot) {
    const recorded = this.stack.journal.flatMap((change) => ("resource" in change ? [change.resource] : []));
    for (const state of [...base.resources, ...recorded]) {
      if (state.retainOnDelete || state.external) this.#releasable.add(addressIn(state));
      if (state.retainOnDelete) this.noteRetained(urnName(state.urn));
    }
    // A read tells that another create has written over such an object, so its resource has lost it already.
    for (const state of resources.filter((each) => each.type === HASHED && hasObject(each) && !each.delete)) {
      const found = this.stack.cloud.objects.get(addressIn(state));
      const isRival = found && found.name.slice(0, 2) !== urnName(state.urn).slice(0, 2);
      const isAfterRun = resources === this.stack.snapshot.resources;
      if (found && (isRival || isAfterRun) && found.id !== state.id) this.#lost.add(addressIn(state));
    }
    const listed = new Set(resources.filter(hasObject).map(addressIn));
    const creating = pendingOperations.filter(({ type }) => type === "creating").map(({ resource }) => resource.urn);
    for (const [address, { name }] of this.stack.cloud.objects) {
      const isKnown = listed.has(address) || creating.some((urn) => urnName(urn) === name);
      if (!isKnown && !this.#releasable.has(address)) this.complaints.push(`${address} is forgotten`);
    }
  }

  /** The pending creates that did make an object, each with its ID. */
  interruptedCreates() {
    const { snapshot, cloud } = this.stack;
    const creates = snapshot.pendingOperations.filter(({ type }) => type === "creating");
    return creates.flatMap(({ resource: { urn } }) => {
      const made = cloud.lastMade.get(urnName(urn));
      return made && cloud.objects.has(made.address) ? [{ urn, id: made.id }] : [];
    });
  }
}
