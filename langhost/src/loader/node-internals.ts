// The parts of Node's CommonJS loader that every require hook relies on, though they have no published types.
import PublicModule from "node:module";

export interface NodeModule extends NodeJS.Module {
  _compile(code: string, filename: string): unknown;
}

interface ModuleInternals {
  new (id: string, parent?: NodeModule): NodeModule;
  _cache: Record<string, NodeModule | undefined>;
  _extensions: Record<string, (module: NodeModule, filename: string) => void>;
  _nodeModulePaths(folder: string): string[];
  _resolveFilename: (request: string, parent: NodeModule | undefined, ...rest: unknown[]) => string;
}

export const Module = PublicModule as unknown as ModuleInternals;
