// Which index gets a release, and with whose credentials. The settings are those of twine and uv.
import { join } from "node:path";
import { unescape } from "node:querystring";
import { decodeText, userHome, type Env } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { UserError } from "../error-codes.js";

export interface IndexFlags {
  /** The URL to upload to, or a section of ~/.pypirc. */
  readonly registry?: string;
  /** Where installers look, for an index that does not have it beside the URL to upload to. */
  readonly indexUrl?: string;
}

export interface IndexDestination {
  /** Neither has a password in it. */
  readonly upload: URL;
  readonly simple: URL;
  readonly authorization: string | undefined;
}

type Section = Partial<Record<string, string>>;

const PUBLIC_INDEXES: Readonly<Record<string, string>> = {
  pypi: "https://upload.pypi.org/legacy/",
  testpypi: "https://test.pypi.org/legacy/",
};

function readPypirc(env: Env): Map<string, Section> {
  const file = join(userHome(env), ".pypirc");
  const sections = new Map(
    Object.entries(PUBLIC_INDEXES).map(([name, repository]): [string, Section] => [name, { repository }]),
  );
  let section: Section = {};
  for (const line of decodeText(readIfPresent(file) ?? Buffer.alloc(0), file).text.split("\n")) {
    const [, name, key, value] = /^\s*(?:\[(.+)\]|(\w+)\s*[=:]\s*(.*?))\s*$/.exec(line) ?? [];
    if (name) sections.set(name, (section = sections.get(name) ?? {}));
    else if (key) section[key.toLowerCase()] = value;
  }
  return sections;
}

/** The text is not shown, since it may hold a password. */
function folderUrl(text: string, what: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    const fix = `Write it as ${PUBLIC_INDEXES.testpypi}. --registry also takes the name of a section of ~/.pypirc.`;
    throw new UserError(`${what} is not the URL of an index.`, { code: "package/invalid-setting", fix });
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

function simpleIndexBeside(upload: URL): URL {
  const simple = new URL(`${upload.pathname.replace(/\/(legacy|upload)\/$/, "/")}simple/`, upload);
  if (simple.hostname === "upload.pypi.org") simple.hostname = "pypi.org";
  return simple;
}

function withoutCredentials({ origin, pathname }: URL): URL {
  return new URL(origin + pathname);
}

export function indexDestination({ registry, indexUrl }: IndexFlags, env: Env): IndexDestination {
  const sections = readPypirc(env);
  const chosen = registry || env.TWINE_REPOSITORY_URL || env.UV_PUBLISH_URL || env.TWINE_REPOSITORY || "pypi";
  const given = folderUrl(sections.get(chosen)?.repository ?? chosen, "The registry");
  const upload = withoutCredentials(given);
  // A saved password goes only to the index that it was saved for.
  const isForUpload = ({ repository = "" }: Section): boolean => repository.replace(/\/?$/, "/") === upload.href;
  const saved =
    sections.get(chosen) ?? [...sections.values()].find((section) => isForUpload(section) && section.password);
  const user = unescape(given.username) || env.TWINE_USERNAME || env.UV_PUBLISH_USERNAME;
  const password = unescape(given.password) || env.TWINE_PASSWORD || env.UV_PUBLISH_PASSWORD || env.UV_PUBLISH_TOKEN;
  const pair = `${user || saved?.username || "__token__"}:${password || saved?.password}`;
  const listing = indexUrl || env.UV_PUBLISH_CHECK_URL;
  return {
    upload,
    simple: listing ? withoutCredentials(folderUrl(listing, "The index's URL")) : simpleIndexBeside(upload),
    authorization: password || saved?.password ? `Basic ${Buffer.from(pair).toString("base64")}` : undefined,
  };
}
