import type { StateContext } from "../../environment.js";

/** A key that never leaves its service. It wraps the stack's own key, which does all other encryption. */
export interface KeyService {
  wrap(key: Buffer): Promise<Buffer>;
  unwrap(wrapped: Buffer): Promise<Buffer>;
}

export type OpenKeyService = (url: string, context: StateContext) => Promise<KeyService> | KeyService;
