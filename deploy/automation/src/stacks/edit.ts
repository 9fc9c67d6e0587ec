// Applies the pure edits of ./edits to stored stacks: lock, work out the effect, ask, save.
import { parseUrn, urnName, urnType, type Urn } from "@purlin/protocol/urn";
import type { SecretsManager, StackState } from "@purlin/state";
import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { moveResources, type Move, type MoveOptions } from "./edits/move.js";
import { withMaskedIds } from "./shown-ids.js";

export interface Edit {
  readonly snapshot: Snapshot;
  readonly affected: readonly Urn[];
}

/** The snapshot's resources, in order, with the secrets in their IDs masked. It may ask for the stack's key. */
export type ShowResources = () => Promise<readonly ResourceState[]>;

export interface EditOptions {
  /** Shown to others who find the stack locked. */
  readonly operation: string;
  /** Whether the edit must see inside secrets, which takes the stack's key. */
  readonly decrypt?: boolean;
  /** Called before saving. It throws to leave the state as it is. */
  readonly confirm?: (affected: readonly Urn[]) => Promise<void>;
}

export async function openSnapshot(
  { workspace: { keyring } }: StackSession,
  state: StackState,
): Promise<{ snapshot: Snapshot; secrets: SecretsManager | undefined }> {
  return {
    snapshot: await state.snapshot(keyring),
    secrets: state.secretsProvider && keyring.open(state.secretsProvider),
  };
}

/** Resolves with the resources that changed, and where the state before is kept. */
export function editState(
  session: StackSession,
  edit: (snapshot: Snapshot, showResources: ShowResources) => Edit | Promise<Edit>,
  { operation, decrypt, confirm }: EditOptions,
): Promise<{ affected: readonly Urn[]; backup?: string }> {
  return session.withLock({ operation }, async (locked) => {
    const opened = decrypt ? await openSnapshot(session, locked.state) : undefined;
    const showResources: ShowResources = () => withMaskedIds(session, locked.state);
    const { snapshot, affected } = await edit(opened?.snapshot ?? locked.state.sealed(), showResources);
    if (affected.length === 0) return { affected };
    await confirm?.(affected);
    return { affected, backup: await locked.save(snapshot, { secrets: opened?.secrets }) };
  });
}

export interface MoveRequest extends Pick<MoveOptions, "urns" | "includeParents"> {
  readonly confirm: (move: Move) => Promise<void>;
}

/** Whether the source has none of the resources, and the destination has one of each type and name. */
function areMovedAlready(urns: readonly string[], source: Snapshot, destination: Snapshot): boolean {
  const typeAndName = (urn: Urn): string => `${urnType(urn)}::${urnName(urn)}`;
  const namesIn = ({ resources }: Snapshot): Set<string> => new Set(resources.map(({ urn }) => typeAndName(urn)));
  const [left, arrived] = [namesIn(source), namesIn(destination)];
  return urns.every((text) => {
    const name = parseUrn(text) && typeAndName(text as Urn);
    return name !== undefined && !left.has(name) && arrived.has(name);
  });
}

/** Resolves with nothing if an earlier run has made the move. */
export async function moveState(
  source: StackSession,
  destination: StackSession,
  request: MoveRequest,
): Promise<Move | undefined> {
  if (source.ref.fullName === destination.ref.fullName) {
    throw new UserError("The source and the destination are the same stack.", { code: "state/same-stack" });
  }
  const lock = { operation: "state move" };
  return source.withLock(lock, (from) =>
    destination.withLock(lock, async (to) => {
      if (areMovedAlready(request.urns, from.state.sealed(), to.state.sealed())) return undefined;
      const [taken, given] = await Promise.all([openSnapshot(source, from.state), openSnapshot(destination, to.state)]);
      const { name: stack, project = destination.project.name } = destination.ref;
      const move = moveResources(taken.snapshot, given.snapshot, { ...request, stack, project });
      await request.confirm(move);
      const secrets = given.secrets ?? (await destination.secrets(await destination.openFile()));
      const remaining = { snapshot: move.source, secrets: taken.secrets };
      await from.saveTogether(remaining, to, { snapshot: move.destination, secrets });
      return move;
    }),
  );
}
