// Starts our native compiler as a server that answers at once, and shows it files that it could not read by itself.
import { readFileSync, realpathSync } from "node:fs";
import type { FileSystemCallbacks } from "typescript/fs";
import { isFile, isFolder } from "../files.js";
import { packageFolderByPnp } from "../plug-and-play.js";
import { nativeBinary, ourCompiler } from "./compilers.js";
import { API, serverFS } from "./native-client.built.js";

export type NativeApi = API;
export type NativeProgram = ReturnType<API["createProgram"]>;
export type NativeOptions = Parameters<API["createProgram"]>[1];

const IN_PACKAGE = /^(?<owner>.*)\/node_modules\/(?<name>@[^/]+\/[^/]+|[^@/][^/]*)(?<rest>\/.*)?$/;
const HOLDS_PACKAGES = /\/node_modules(\/@[^/]+)?$/;

/** The compiler knows nothing of Plug'n'Play, so each package seems to have a `node_modules` with its dependencies. */
function truePath(path: string): string {
  const { owner, name, rest = "" } = IN_PACKAGE.exec(path)?.groups ?? {};
  if (!name || isFile(path) || isFolder(path)) return path;
  const folder = packageFolderByPnp(name, owner!);
  return folder ? folder + rest : path;
}

function plugAndPlayFiles(): Partial<FileSystemCallbacks> {
  return {
    directoryExists: (path) => HOLDS_PACKAGES.test(path) || isFolder(truePath(path)),
    fileExists: (path) => isFile(truePath(path)),
    realpath: (path) => (isFile(truePath(path)) ? realpathSync(truePath(path)) : truePath(path)),
    readFile: (path) => (isFile(truePath(path)) ? readFileSync(truePath(path), "utf8") : undefined),
  };
}

/** `textOf` answers for the files whose text is not on disk. The server ends with this process. */
export function startNative(cwd: string, textOf: (file: string) => string | undefined = () => undefined): NativeApi {
  const overrides = process.versions["pnp"] ? plugAndPlayFiles() : {};
  const readOther =
    typeof overrides.readFile === "function" ? overrides.readFile : (): typeof serverFS.useOS => serverFS.useOS;
  const existsOther =
    typeof overrides.fileExists === "function" ? overrides.fileExists : (): typeof serverFS.useOS => serverFS.useOS;
  const fs: FileSystemCallbacks = {
    directoryExists: serverFS.useOS,
    getAccessibleEntries: serverFS.useOS,
    realpath: serverFS.useOS,
    stat: serverFS.useOS,
    writeFile: serverFS.noop,
    removeFile: serverFS.noop,
    ...overrides,
    fileExists: (file) => textOf(file) !== undefined || existsOther(file),
    readFile: (file) => textOf(file) ?? readOther(file),
  };
  const useCaseSensitiveFileNames = !["win32", "darwin"].includes(process.platform);
  return new API({ cwd, fs, useCaseSensitiveFileNames, tsserverPath: nativeBinary(ourCompiler()) });
}

/** Leaves out the options that it does not know. */
export function nativeOptions(api: NativeApi, compilerOptions: object, configDirectory: string): NativeOptions {
  return api.parseJsonConfigFileContent({ compilerOptions, files: [] }, { configDirectory }).options;
}
