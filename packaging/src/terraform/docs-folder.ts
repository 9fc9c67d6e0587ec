// A Terraform provider's own docs: the folder that `--docs` names, and their address in the registry.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseAddress, PUBLIC_HOSTS, type Pin } from "@purlin/plugins/terraform";
import type { PageKind, ProviderDocs } from "@purlin/providers/terraform";
import { readIfPresent } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { withDiskErrors } from "../packages/output-folder.js";
import { looksLikePath, statsOf } from "../packages/paths.js";
import type { SchemaRequest } from "../packages/source.js";

/** Today's layout, and the earlier one that `aws`, `google` and `azurerm` keep. */
const FOLDERS: Record<PageKind, readonly string[]> = {
  resources: ["resources", "r"],
  "data-sources": ["data-sources", "d"],
};
/** The flag may also name the provider's repository. */
const ROOTS = [".", "website/docs", "docs"];
const PAGE_FILE = /^([^.]+)(?:\.html)?\.(?:md|markdown)$/;
const IN_MIRROR = /[\\/]registry\.(?:terraform\.io|opentofu\.org)[\\/]([\w-]+)[\\/]([\w-]+)[\\/]/;

/** Their paths, by name. */
function pagesIn(folders: readonly string[]): Map<string, string> {
  const pages = new Map<string, string>();
  for (const folder of folders.filter((path) => statsOf(path)?.isDirectory())) {
    for (const file of withDiskErrors(folder, () => readdirSync(folder)).sort()) {
      const name = PAGE_FILE.exec(file)?.[1];
      if (name !== undefined && statsOf(join(folder, file))?.isFile()) pages.set(name, join(folder, file));
    }
  }
  return pages;
}

function readFolder(folder: string): ProviderDocs {
  for (const root of ROOTS.map((inner) => join(folder, inner))) {
    const pagesOf = (kind: PageKind): Map<string, string> => pagesIn(FOLDERS[kind].map((name) => join(root, name)));
    const pages = { resources: pagesOf("resources"), "data-sources": pagesOf("data-sources") };
    if (pages.resources.size + pages["data-sources"].size === 0) continue;
    const read = (path: string | undefined): string | undefined => path && readIfPresent(path)?.toString();
    return {
      page: (kind, names) => read(names.map((name) => pages[kind].get(name)).find(Boolean)),
      indexPage: read(pagesIn([root]).get("index")),
    };
  }
  throw new UserError("This is not a folder with the docs of a Terraform provider.", {
    code: "terraform/no-docs",
    at: { file: folder },
    fix: "Give --docs the provider's repository, or its folder that holds resources/ or r/.",
  });
}

/** Unknown for a private registry, and for a file that is not in a mirror of a public one. */
function registryAddress({ source, version }: Pin, { dir, env }: SchemaRequest): string | undefined {
  let names: readonly string[] | undefined;
  if (looksLikePath(source)) {
    names = IN_MIRROR.exec(resolve(dir, source))?.slice(1);
  } else {
    const { host, namespace, type } = parseAddress(source, env);
    // The default registry stands in for the public ones.
    if ([...PUBLIC_HOSTS, parseAddress(type, env).host].includes(host)) names = [namespace, type];
  }
  const release = version === "0.0.0" ? "latest" : version;
  return names && `https://registry.terraform.io/providers/${names.join("/")}/${release}/docs`;
}

function pagesFor({ dir, docs, restoring, log }: SchemaRequest): ProviderDocs {
  if (docs === undefined) return {};
  const folder = resolve(dir, docs);
  if (!restoring || statsOf(folder)) return readFolder(folder);
  // A new clone should deploy without the provider's repository beside it.
  log(`The docs in ${docs} are not there, so the SDK has fewer comments.`);
  return {};
}

export function providerDocs(pin: Pin, request: SchemaRequest): ProviderDocs {
  return { ...pagesFor(request), address: registryAddress(pin, request) };
}
