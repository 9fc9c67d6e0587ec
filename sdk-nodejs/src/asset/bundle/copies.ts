// npm can install one version of a package in several folders, where pnpm has one. A bundle holds it once.
import { resolve } from "node:path";
import type { Metafile, Plugin } from "esbuild";

/** Each file's imports: what it wrote, and the file that this is. */
type Graph = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** A path as it is under every package manager: from the package's name on. */
export function withoutLayout(path: string): string {
  return path.replace(/^.*[\\/](?=node_modules[\\/])/, "");
}

function graphOf({ inputs }: Metafile, folder: string): Graph {
  const files = Object.entries(inputs).map(([file, { imports }]) => {
    const bundled = imports.filter(({ external }) => !external);
    const targets = bundled.map(({ original, path }) => [original ?? path, resolve(folder, path)] as const);
    return [resolve(folder, file), new Map(targets)] as const;
  });
  return new Map(files);
}

/** Files are of one kind if they have the same name in their package and the same text, and import the same kinds. */
function kindsOf(graph: Graph, digests: ReadonlyMap<string, string>): Map<string, string> {
  const nameAndText = (file: string): string => `${withoutLayout(file)} ${digests.get(file) ?? file}`;
  let kinds = new Map([...graph.keys()].map((file) => [file, nameAndText(file)]));
  for (;;) {
    const firstWith = new Map<string, string>();
    const finer = new Map<string, string>();
    for (const [file, imports] of graph) {
      const traits = JSON.stringify([file, ...imports.values()].map((each) => kinds.get(each)));
      if (!firstWith.has(traits)) firstWith.set(traits, file);
      finer.set(file, firstWith.get(traits)!);
    }
    if (firstWith.size === new Set(kinds.values()).size) return kinds;
    kinds = finer;
  }
}

interface Original {
  readonly file: string;
  /** The file through which it is first reached. */
  readonly importer: string;
}

/** For each import of a copy, by importer and specifier, the file of its kind that is nearest to the entry. */
function importsOfCopies(graph: Graph, kinds: ReadonlyMap<string, string>, entry: string): Map<string, Original> {
  const originals = new Map<string | undefined, Original>([[kinds.get(entry), { file: entry, importer: "" }]]);
  const redirects = new Map<string, Original>();
  for (const { file: importer } of originals.values()) {
    for (const [specifier, file] of graph.get(importer) ?? []) {
      const original = originals.get(kinds.get(file));
      if (!original) originals.set(kinds.get(file), { file, importer });
      else if (original.file !== file) redirects.set(`${importer}\0${specifier}`, original);
    }
  }
  return redirects;
}

interface Gate {
  readonly opened: Promise<void>;
  open(): void;
}

function redirecting(redirects: ReadonlyMap<string, Original>): Plugin {
  const loads = new Map<string, Gate>();
  for (const { file } of redirects.values()) {
    let open = (): void => {};
    const opened = new Promise<void>((resolveOpened) => (open = resolveOpened));
    loads.set(file, { opened, open });
  }
  return {
    name: "copies",
    setup(build) {
      build.onLoad({ filter: /./ }, ({ path }) => void loads.get(path)?.open());
      build.onResolve({ filter: /./ }, async ({ importer, path }) => {
        const original = redirects.get(`${importer}\0${path}`);
        if (!original) return undefined;
        // esbuild reads a package's `type` and `sideEffects` only for a file that it finds by itself first.
        if (original.importer !== importer) await loads.get(original.file)!.opened;
        return { path: original.file };
      });
    },
  };
}

/** A plugin with which to build again, if the first build holds copies. Paths in `metafile` start at `folder`. */
export function mergingCopies(
  metafile: Metafile,
  digests: ReadonlyMap<string, string>,
  folder: string,
  entry: string,
): Plugin | undefined {
  const graph = graphOf(metafile, folder);
  const redirects = importsOfCopies(graph, kindsOf(graph, digests), entry);
  return redirects.size > 0 ? redirecting(redirects) : undefined;
}
