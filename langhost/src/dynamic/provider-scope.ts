// A provider's code shares the program's process, and a program is over when its event loop runs dry.
// A pooled connection that a provider leaves open must therefore not count.
import { AsyncLocalStorage, createHook } from "node:async_hooks";

interface Handle {
  unref(): void;
}

const scope = new AsyncLocalStorage<true>();
const handles = new Set<WeakRef<Handle>>();
let callsInFlight = 0;

// The SDK asks this before it lets `Output.get` answer.
Object.assign(globalThis, { [Symbol.for("purlin.inDynamicProvider")]: () => scope.getStore() === true });

const tracker = createHook({
  init(_id, type, _trigger, resource: Partial<Handle>) {
    if (type === "PROMISE" || !scope.getStore() || typeof resource.unref !== "function") return;
    handles.add(new WeakRef(resource as Handle));
    // A timer that renews itself makes new handles long after the call.
    if (callsInFlight === 0) queueMicrotask(releaseHandles);
  },
});

function releaseHandles(): void {
  if (callsInFlight > 0) return;
  for (const reference of handles) {
    const handle = reference.deref();
    // A pool takes its connections back up for the next call, so live handles stay on the list.
    if (handle) handle.unref();
    else handles.delete(reference);
  }
}

export function inProviderScope<T>(work: () => Promise<T>): Promise<T> {
  return scope.run(true, work);
}

/** For a process that exists for one program: what `work` leaves open does not keep the program from ending. */
export async function withoutLingering<T>(work: () => Promise<T>): Promise<T> {
  tracker.enable();
  callsInFlight++;
  try {
    return await inProviderScope(work);
  } finally {
    callsInFlight--;
    releaseHandles();
    // An HTTP agent puts a socket back a moment after its response has ended.
    setImmediate(releaseHandles);
  }
}
