// New credentials may be another account's, where every object looks gone: a refresh would forget them all, and a
// delete would succeed and leave them standing. So a provider is backed by one that differs only in its credentials.
import type { ResourceState } from "@purlin/state/snapshot";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Found, Provider } from "./provider.js";
import { Witnesses } from "./witnesses.js";

type Known = Parameters<Provider["read"]>[1];
type Calls = Pick<Provider, "read" | "diff" | "delete">;

/** What was found, and the calls that reach it. */
interface Located {
  readonly found: Found | undefined;
  readonly holder: Calls;
}
type Locate = (state: ResourceState, known: Known) => Promise<Located>;

const UNPROVEN = "provider/unproven-absence";

/** An object that `renewed` does not find is gone only if the saved credentials agree, or if there is a witness. */
export function renewedFirst(
  renewed: Provider,
  startSaved: () => Promise<Provider>,
  resources: () => readonly ResourceState[],
): Calls {
  const own = callsOf(renewed);
  const witnesses = new Witnesses(resources, (state) => own.read(state, state));
  let starting: Promise<Provider> | undefined;

  return routedBy(own, async (state, known) => {
    const found = await own.read(state, known);
    witnesses.note(state, found);
    if (found?.id) return { found, holder: own };
    try {
      const saved = await (starting ??= startSaved());
      const foundBefore = await saved.read(state, known);
      if (foundBefore?.id) return { found: foundBefore, holder: saved };
    } catch (cause) {
      if (!(await witnesses.existFor(state))) throw unprovenAbsence(state, cause);
    }
    return { found, holder: own };
  });
}

/** For when the account or server has changed too: new credentials are used only on an object that they find. */
export function savedFirst(saved: Provider, startRenewed: () => Promise<Provider>): Calls {
  const own = callsOf(saved);
  let starting: Promise<Provider> | undefined;

  return routedBy(own, async (state, known) => {
    try {
      return { found: await own.read(state, known), holder: own };
    } catch (error) {
      const renewed = await (starting ??= startRenewed());
      const found = await renewed.read(state, known).catch(() => undefined);
      if (!found?.id) throw error;
      return { found, holder: renewed };
    }
  });
}

function callsOf(provider: Provider): Calls {
  return {
    read: provider.read.bind(provider),
    diff: provider.diff.bind(provider),
    delete: provider.delete.bind(provider),
  };
}

function routedBy(first: Calls, locate: Locate): Calls {
  const holders = new Map<string, Calls>();
  const holderOf = ({ urn }: ResourceState): Calls => holders.get(urn) ?? first;

  async function read(state: ResourceState, known: Known): Promise<Found | undefined> {
    holders.delete(state.urn);
    const { found, holder } = await locate(state, known);
    holders.set(state.urn, holder);
    return found;
  }

  async function remove(old: ResourceState): Promise<void> {
    await read(old, old).catch((error: unknown) => {
      // A provider that cannot read can still delete.
      if (errorCode(error) === UNPROVEN) throw error;
    });
    await holderOf(old).delete(old);
  }

  return { read, diff: (old, next) => holderOf(old).diff(old, next), delete: remove };
}

export function unprovenAbsence({ id }: ResourceState, cause: unknown): UserError {
  const problem =
    `The new credentials do not find the object "${id}", and the saved ones no longer work. ` +
    "The new ones may be another account's, so the resource stays in the state.";
  return new UserError(problem, {
    code: UNPROVEN,
    fix: "Set credentials of the account that has it. If it is really gone, take it out with `purlin state delete URN`.",
    cause,
  });
}
