import { resolve } from "node:path";
import { isObject, messageOf, parseJsonObject, type StateContext } from "@purlin/support";
import { UserError } from "../error-codes.js";

export interface GoogleAuthLibrary {
  OAuth2Client: new () => { setCredentials(credentials: { access_token: string }): void };
}

export interface GoogleOptions {
  /** No request of ours names a project. Without one, the client would ask the metadata server for it. */
  projectId: string;
  credentials?: Record<string, unknown>;
  keyFilename?: string;
  authClient?: never;
}

/** Some calls fail with the whole JSON body as their message, of which the first line says nothing. */
export function withReadableMessage(error: unknown): unknown {
  const details = parseJsonObject(messageOf(error))?.error;
  if (error instanceof Error && isObject(details) && typeof details.message === "string") {
    error.message = details.message;
  }
  return error;
}

/** Pulumi's two variables, and then Google's application default credentials. */
export function googleOptions({ env, cwd }: StateContext, authLibrary: () => GoogleAuthLibrary): GoogleOptions {
  const projectId = env.GOOGLE_PROJECT || "unused";
  if (env.GOOGLE_CREDENTIALS) {
    const credentials = parseJsonObject(env.GOOGLE_CREDENTIALS);
    if (credentials) return { projectId, credentials };
    throw new UserError("GOOGLE_CREDENTIALS does not hold a JSON object.", {
      code: "backend/credentials",
      fix: "Put the key's content there, or its path in GOOGLE_APPLICATION_CREDENTIALS.",
    });
  }
  if (env.GOOGLE_OAUTH_ACCESS_TOKEN) {
    const client = new (authLibrary().OAuth2Client)();
    client.setCredentials({ access_token: env.GOOGLE_OAUTH_ACCESS_TOKEN });
    // Each client has its own version of the library, so no one type fits both.
    return { projectId, authClient: client as never };
  }
  const file = env.GOOGLE_APPLICATION_CREDENTIALS;
  return { projectId, keyFilename: file ? resolve(cwd, file) : undefined };
}
