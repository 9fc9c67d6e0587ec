// The stacks that read a stack's outputs.
import { mapConcurrently, type StackRef } from "@purlin/state";
import { stackReferencesIn, type ResourceState } from "@purlin/state/snapshot";
import { isUserError } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { StackSession, Workspace } from "../workspace/index.js";

export interface Reader {
  readonly fullName: string;
  /** The outputs that it takes. Absent when it may take any. */
  readonly outputs: readonly string[] | undefined;
}

const STATES_AT_ONCE = 8;

/** The stacks that the resources of `reader` refer to. A name that this backend cannot have is left out. */
export async function stacksReadBy(
  workspace: Workspace,
  reader: StackRef,
  resources: readonly ResourceState[],
): Promise<Reader[]> {
  const backend = await workspace.backend();
  return stackReferencesIn(resources).flatMap(({ name, outputs }) => {
    try {
      return [{ fullName: backend.parseStackName(name, reader.project).fullName, outputs }];
    } catch (error) {
      if (isUserError(error)) return [];
      throw error;
    }
  });
}

async function outputsTakenBy({ workspace, ref }: StackSession, reader: StackRef): Promise<Reader["outputs"]> {
  try {
    const { resources } = (await (await workspace.session(reader)).read()).sealed();
    const references = (await stacksReadBy(workspace, reader, resources)).filter(
      ({ fullName }) => fullName === ref.fullName,
    );
    const lists = references.map(({ outputs }) => outputs);
    return lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list) => list ?? []))];
  } catch (error) {
    // A service may name a reader whose state this user may not see.
    if (isUserError(error)) return undefined;
    throw error;
  }
}

export async function readerNames({ workspace, ref }: StackSession): Promise<string[]> {
  return (await (await workspace.backend()).readersOf(ref)).map(({ fullName }) => fullName);
}

export async function findReaders(session: StackSession): Promise<Reader[]> {
  const refs = await (await session.workspace.backend()).readersOf(session.ref);
  const describe = async (ref: StackRef): Promise<Reader> => ({
    fullName: ref.fullName,
    outputs: await outputsTakenBy(session, ref),
  });
  return mapConcurrently(refs, describe, STATES_AT_ONCE);
}

/** For a stack that is about to lose its name. A backend that cannot tell holds nothing up. */
export async function warningAboutReaders(session: StackSession): Promise<string | undefined> {
  const readers = await readerNames(session).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    return [];
  });
  if (readers.length === 0) return undefined;
  return `The stack ${session.ref.fullName} is read by ${readers.join(", ")}. Correct their references to it.`;
}

export function stackHasReaders({ fullName }: StackRef, readers: readonly string[]): UserError {
  return new UserError(
    `The stack ${fullName} is not destroyed, because its outputs are read by ${readers.join(", ")}.`,
    {
      code: "stack/has-readers",
      fix: "Destroy them first, or update them without the reference. To go ahead anyway, pass --ignore-readers.",
    },
  );
}
