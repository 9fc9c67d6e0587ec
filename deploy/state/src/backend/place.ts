import type { StateContext } from "@purlin/support";
import type { CompressionSuffix } from "../checkpoint/compression.js";
import type { HeldLock } from "../locks/held-lock.js";
import type { Bucket } from "../stores/bucket.js";
import type { Layout, StackKeys } from "./layout.js";
import type { StackRef } from "./model.js";

/** What the stacks of one backend share. */
export interface BackendPlace {
  readonly displayUrl: string;
  readonly bucket: Bucket;
  readonly layout: Layout;
  readonly compression: CompressionSuffix;
  readonly context: StateContext;
}

/** All that is needed to reach one stack's objects. */
export interface StackPlace extends BackendPlace {
  readonly ref: StackRef;
  readonly keys: StackKeys;
}

/** A stack whose lock this run holds. */
export interface HeldStack {
  readonly place: StackPlace;
  readonly lock: HeldLock;
}

export function placeOf(backend: BackendPlace, ref: StackRef): StackPlace {
  return { ...backend, ref, keys: backend.layout.keysOf(ref) };
}

let lastStamp = 0n;

/** Nanoseconds since 1970, as in the names of Pulumi's history and backups. Never the same twice. */
export function nextStamp(): string {
  const now = BigInt(Date.now()) * 1_000_000n;
  lastStamp = now > lastStamp ? now : lastStamp + 1n;
  return lastStamp.toString();
}
