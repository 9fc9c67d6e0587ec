// One ES module of the user's, with what the language promises of its names: they are live, a function can be
// called through a cycle before its module has run, and a variable that is read too early throws.
import type { Compiled, ImportedName, Linkage } from "../compile/types.js";
import type { ImportTarget } from "./import-targets.js";
import { instantiate, newModule, type Bindings, type Body, type DynamicImport } from "./instantiate.js";
import { fromCommonJs, markAsEsModule } from "./interop.js";
import type { NodeModule } from "./node-internals.js";

export interface Dependency {
  readonly specifier: string;
  readonly target: ImportTarget;
  /** Set when it is linked, if it is an ES module of the user's. */
  esModule?: EsModule;
  /** Set when any other has loaded. */
  namespace?: object;
}

interface Binding {
  /** The same for two ways to one variable. */
  readonly identity: unknown;
  readonly isFixed: boolean;
  readonly read: () => unknown;
}

function propertyOf(namespace: object, name: string, isFixed: boolean): Binding | undefined {
  return Object.hasOwn(namespace, name)
    ? { identity: name, isFixed, read: () => Reflect.get(namespace, name) }
    : undefined;
}

export class EsModule {
  readonly module: NodeModule;
  readonly linkage: Linkage;
  /** Only a module with a top-level await needs a moment before it can run. */
  readonly ready: Promise<unknown> | undefined;
  readonly dependencies: Dependency[] = [];
  hasRun = false;
  private readonly ownNamespace: object;
  private readonly body: Body;
  private readonly bindings: Bindings;
  private readonly variableOf = new Map<string, number>();

  constructor(
    readonly file: string,
    compiled: Compiled,
    dynamicImport: DynamicImport,
  ) {
    this.linkage = compiled.linkage!;
    this.ownNamespace = markAsEsModule(Object.create(null, { [Symbol.toStringTag]: { value: "Module" } }) as object);
    this.module = Object.assign(newModule(file), { exports: this.ownNamespace });
    ({ body: this.body, bindings: this.bindings } = instantiate(this.module, compiled, dynamicImport));
    const first = this.body.next();
    this.ready = first instanceof Promise ? first : undefined;
    for (const [index, { exportedAs }] of this.linkage.variables.entries()) {
      for (const name of exportedAs) this.variableOf.set(name, index);
    }
    for (const imported of this.linkage.imports) {
      const get = (): unknown => this.imported(imported)?.read();
      Object.defineProperty(this.bindings.liveImports, imported.local, { get, configurable: true });
    }
  }

  /** A module may also export with `export =` or `module.exports =`. */
  get namespace(): object {
    const exports: unknown = this.module.exports;
    return exports === this.ownNamespace ? this.ownNamespace : fromCommonJs(exports);
  }

  /** Lists its exports, in the language's order. Those of `export *` from a package are known once that has loaded. */
  publish(): void {
    for (const name of [...this.exportedNames(new Set())].sort()) {
      const binding = this.exported(name, new Set());
      Reflect.deleteProperty(this.ownNamespace, name);
      if (binding)
        Reflect.defineProperty(this.ownNamespace, name, { get: binding.read, enumerable: true, configurable: true });
    }
  }

  /** A name that an ES module which has run does not export. Node would refuse to start the program. */
  missingImport(): { specifier: string; name: string } | undefined {
    for (const imported of [...this.linkage.imports, ...this.linkage.reexports]) {
      const { specifier, target, esModule } = this.dependencies[imported.request]!;
      const isKnown = esModule ? esModule.module.loaded : target.kind === "native";
      if (isKnown && !this.imported(imported)) return { specifier, name: imported.name! };
    }
    return undefined;
  }

  run(): Promise<unknown> | undefined {
    this.publish();
    for (const [index, imported] of this.linkage.imports.entries()) {
      const binding = this.imported(imported);
      if (!binding?.isFixed) continue;
      // A function that is called as a property of `liveImports` would get that for its `this`.
      this.bindings.importSetters[index]!(binding.read());
      Reflect.deleteProperty(this.bindings.liveImports, imported.local);
    }
    this.hasRun = true;
    const end = this.body.next();
    return end instanceof Promise ? end : undefined;
  }

  private imported({ request, name }: ImportedName, asked: Set<string> = new Set()): Binding | undefined {
    const { esModule, namespace, target } = this.dependencies[request]!;
    if (name === undefined) {
      const whole = esModule?.namespace ?? namespace;
      return whole && { identity: whole, isFixed: true, read: () => whole };
    }
    if (esModule) return esModule.exported(name, asked);
    // Node reads the names of a CommonJS package once.
    const isFixed =
      target.kind === "required" ||
      (target.kind === "native" && typeof Reflect.get(namespace ?? {}, name) === "function");
    return namespace && propertyOf(namespace, name, isFixed);
  }

  private exported(name: string, asked: Set<string>): Binding | undefined {
    const question = `${name} ${this.file}`;
    if (asked.has(question)) return undefined;
    asked.add(question);
    const index = this.variableOf.get(name);
    if (index !== undefined) {
      const read = this.bindings.variableGetters[index]!;
      return { identity: read, isFixed: this.module.loaded && this.linkage.variables[index]!.isConstant, read };
    }
    const reexport = this.linkage.reexports.find(({ exportedAs }) => exportedAs === name);
    if (reexport) return this.imported(reexport, asked);

    const stars = name === "default" ? [] : this.linkage.stars;
    const found = stars.flatMap((request) => this.imported({ request, name }, asked) ?? []);
    if (found.length > 0) return found.every(({ identity }) => identity === found[0]!.identity) ? found[0] : undefined;
    // It may have been assigned to `exports`.
    const isAssigned =
      this.namespace !== this.ownNamespace || Object.getOwnPropertyDescriptor(this.ownNamespace, name)?.writable;
    return isAssigned ? propertyOf(this.namespace, name, false) : undefined;
  }

  private exportedNames(visited: Set<EsModule>): Set<string> {
    if (visited.has(this)) return new Set();
    visited.add(this);
    const starred = this.linkage.stars.flatMap((request) => {
      const { esModule, namespace = {} } = this.dependencies[request]!;
      return esModule ? [...esModule.exportedNames(visited)] : Object.keys(namespace);
    });
    const reexported = this.linkage.reexports.map(({ exportedAs }) => exportedAs);
    return new Set([...this.variableOf.keys(), ...reexported, ...starred.filter((name) => name !== "default")]);
  }
}
