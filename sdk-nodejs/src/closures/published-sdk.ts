// The parts of the published SDK that turn closures into code. Using them, and not a serializer of our own, is what
// gives the very text that Pulumi has deployed.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Archive, Asset } from "../asset/index.js";
import { RunError } from "../errors.js";
import type { CodePathOptions, SerializedFunction, SerializeFunctionArgs } from "../runtime/closures.js";
import { locatePublishedSdk } from "./locate.js";

/** The serializer's record of how one value is written. */
export type Entry = object;

/** Is asked about each value that a closure reaches. `write` is what the serializer would have done. */
export type Intercept = (value: unknown, write: (value: unknown) => Promise<Entry>) => Promise<Entry>;

type Filter = NonNullable<SerializeFunctionArgs["serialize"]>;
type WriteValue = (
  value: unknown,
  used: unknown,
  context: unknown,
  filter: Filter,
  ...rest: unknown[]
) => Promise<Entry>;

/** The function of createClosure.js through which every value passes. */
const WRITE_VALUE = "getOrCreateEntryAsync";

/** A call's filter is the one thing of the caller's that reaches that function. */
const intercepts = new WeakMap<Filter, Intercept>();

function intercepted(write: WriteValue): WriteValue {
  return (value, used, context, filter, ...rest) =>
    intercepts.get(filter)!(value, (given) => write(given, used, context, filter, ...rest));
}

export class PublishedSdk {
  /** Copies of our own, so that other users of the published SDK in this process see no change. */
  readonly #modules = new Map<string, { exports: unknown }>();
  readonly #closureFolder: string;

  constructor(private readonly root: string) {
    this.#closureFolder = join(root, "runtime", "closure");
  }

  /** What `require("@pulumi/pulumi")` gives where Purlin does not answer to that name. */
  get index(): Record<string, unknown> {
    return this.#load(join(this.root, "index.js")) as Record<string, unknown>;
  }

  serializeFunction(func: Function, args: SerializeFunctionArgs, intercept: Intercept): Promise<SerializedFunction> {
    const serialize: Filter = (value) => !args.serialize || args.serialize(value);
    intercepts.set(serialize, intercept);
    const serializer = this.#load(join(this.#closureFolder, "serializeClosure.js")) as {
      serializeFunction(func: Function, args: SerializeFunctionArgs): Promise<SerializedFunction>;
    };
    return serializer.serializeFunction(func, { ...args, serialize });
  }

  computeCodePaths(options: CodePathOptions): Promise<Map<string, Asset | Archive>> {
    const finder = this.#load(join(this.#closureFolder, "codePaths.js")) as Pick<PublishedSdk, "computeCodePaths">;
    return finder.computeCodePaths(options);
  }

  #load(file: string): unknown {
    const loaded = this.#modules.get(file);
    if (loaded) return loaded.exports;
    const module = { exports: {} };
    this.#modules.set(file, module);
    try {
      // `Function` compiles in the caller's realm. Under Jest, `vm` would not, and `instanceof` would then fail.
      // oxlint-disable-next-line typescript/no-implied-eval
      const run = new Function("exports", "require", "module", "__dirname", "intercepted", this.#sourceOf(file));
      run(module.exports, this.#requireFor(file), module, dirname(file), intercepted);
    } catch (error) {
      this.#modules.delete(file);
      throw error;
    }
    return module.exports;
  }

  #sourceOf(file: string): string {
    const source = readFileSync(file, "utf8");
    if (file !== join(this.#closureFolder, "createClosure.js")) return source;
    if (source.includes(`function ${WRITE_VALUE}(`)) return `${source}\n${WRITE_VALUE} = intercepted(${WRITE_VALUE});`;
    const lines = [
      `Purlin cannot use the closure serializer of the @pulumi/pulumi in ${this.root}.`,
      "Upgrade Purlin, or set the runtime option `sdk: pulumi` in Pulumi.yaml.",
    ];
    throw new RunError(lines.join("\n"));
  }

  #requireFor(file: string): NodeJS.Require {
    const requireAsNode = createRequire(file);
    const requireOwn = (request: string): unknown => {
      if (request.endsWith("/typescript-shim")) return this.#parser(requireAsNode(request) as object);
      const isSibling = dirname(file) === this.#closureFolder && request.startsWith("./");
      return isSibling ? this.#load(requireAsNode.resolve(request)) : requireAsNode(request);
    };
    return Object.assign(requireOwn, requireAsNode);
  }

  /** Installing Purlin can put TypeScript 7, which is no library, where the SDK found none and took its own. */
  #parser(found: object): object {
    if ("createSourceFile" in found) return found;
    const vendor = join(this.root, "vendor");
    const folder = readdirSync(vendor).find((name) => name.startsWith("typescript@"))!;
    return createRequire(join(this.root, "index.js"))(join(vendor, folder, "typescript.js")) as object;
  }
}

const sdks = new Map<string, PublishedSdk>();

export function publishedSdkFor(caller: string | undefined): PublishedSdk {
  const root = locatePublishedSdk(caller, process.cwd());
  if (!sdks.has(root)) sdks.set(root, new PublishedSdk(root));
  return sdks.get(root)!;
}
