import type { StateContext } from "@purlin/support";

export interface WrappedKey {
  readonly wrapped: Buffer;
  /** The URL to store, where the one that was given would name another key after a rotation. */
  readonly pinnedUrl?: string;
}

/** A key that never leaves its service. It wraps the stack's own key, which does all other encryption. */
export interface KeyService {
  wrap(key: Buffer): Promise<WrappedKey>;
  unwrap(wrapped: Buffer): Promise<Buffer>;
}

export type OpenKeyService = (url: string, context: StateContext) => Promise<KeyService> | KeyService;
