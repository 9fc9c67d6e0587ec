import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { didYouMean, isUserError, pulumiHome, userHome, type StateContext } from "@purlin/support";
import { describeFailure } from "../clients/failures.js";
import { redactUrl, ServiceUrl } from "../clients/url.js";
import { UserError } from "../error-codes.js";
import { FileStore } from "./file.js";
import type { ObjectStore, OpenStore } from "./model.js";

const FILE_SCHEME = "file://";

const REMOTE_STORES = new Map<string, () => Promise<{ openStore: OpenStore }>>([
  ["s3", () => import("./s3.js")],
  ["azblob", () => import("./azure.js")],
  ["gs", () => import("./gcs.js")],
  ["postgres", () => import("./postgres.js")],
  ["postgresql", () => import("./postgres.js")],
]);

function unescapePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The folder of a `file://` URL. What follows the scheme is a path: absolute, relative, or from `~`. */
export function folderOfUrl(url: string, { env, cwd }: StateContext): string | undefined {
  if (!url.startsWith(FILE_SCHEME)) return undefined;
  const path = unescapePath(url.slice(FILE_SCHEME.length).split("?")[0]!);
  if (/^~($|[/\\])/.test(path)) return join(userHome(env), path.slice(1));
  return resolve(cwd, process.platform === "win32" ? path.replace(/^\/(?=\w:)/, "") : path);
}

export function urlOfFolder(folder: string): string {
  return FILE_SCHEME + folder.replace(/[%?#]/g, encodeURIComponent);
}

function openFolder(url: string, folder: string, context: StateContext): ObjectStore {
  const parsed = new ServiceUrl(`${FILE_SCHEME}${url.includes("?") ? url.slice(url.indexOf("?")) : ""}`);
  parsed.allowOnly(["create_dir", "no_tmp_dir", "metadata"]);
  const home = pulumiHome(context);
  const mayBeMade = folder === home || folder === dirname(home) || parsed.get("create_dir") !== undefined;
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (stats ? stats.isDirectory() : mayBeMade) return new FileStore(folder);
  // A volume that is not mounted must not look like a backend with no stacks.
  throw new UserError(`The backend's folder ${folder} ${stats ? "is a file" : "does not exist"}.`, {
    code: "backend/not-found",
    fix: "Check the path. For a new backend, make the folder first.",
  });
}

/** Clients check their settings, such as a connection string, as they are made. */
async function openRemote(open: OpenStore, url: string, context: StateContext): Promise<ObjectStore> {
  try {
    return await open(url, context);
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    const fix = "Check the URL, and the variables that hold its credentials.";
    throw new UserError(`Could not open ${redactUrl(url)}: ${describeFailure(cause)}`, {
      code: "backend/refused",
      fix,
      cause,
    });
  }
}

export async function openStore(url: string, context: StateContext): Promise<ObjectStore> {
  const folder = folderOfUrl(url, context);
  if (folder !== undefined) return openFolder(url, folder, context);
  const scheme = url.includes("://") ? url.split("://")[0]! : "";
  const load = REMOTE_STORES.get(scheme);
  if (load) return openRemote((await load()).openStore, url, context);
  const schemes = ["file", ...REMOTE_STORES.keys(), "https"];
  const choices = `Use a URL that starts with one of: ${schemes.map((name) => `${name}://`).join(", ")}`;
  throw new UserError(`${JSON.stringify(redactUrl(url))} is not the URL of a backend.`, {
    code: "backend/invalid-url",
    fix: didYouMean(scheme, schemes) ?? choices,
  });
}
