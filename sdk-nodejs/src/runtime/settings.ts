import { messageOf } from "@purlin/support";
import { RunError } from "../errors.js";
import { currentScope } from "../scope/current.js";
import { isUnimplemented, requireRelease } from "../scope/engine-features.js";
import { noteExtension } from "../scope/extensions.js";
import { refuseInMigration } from "../scope/in-migration.js";
import { currentStore, type StoreOptions } from "../scope/store.js";
import { Task } from "../scope/work.js";

function options(): StoreOptions {
  return currentStore().settings.options;
}

export function getProject(): string {
  return options().project ?? "";
}

export function getStack(): string {
  return options().stack ?? "";
}

export function getOrganization(): string {
  const { organization } = options();
  if (!organization) throw new Error("There is no organization. In a test, pass one to `setMocks`.");
  return organization;
}

/** The folder that holds `Pulumi.yaml`. */
export function getRootDirectory(): string {
  return options().rootDirectory ?? "";
}

/** Whether this is a preview. */
export function isDryRun(): boolean {
  return options().dryRun === true;
}

/** Whether an engine or mocks are there to take registrations. */
export function hasMonitor(): boolean {
  return Boolean(options().monitorAddr);
}

/** Whether an engine is there to take log messages. */
export function hasEngine(): boolean {
  const { settings } = currentStore();
  return Boolean(settings.engine ?? settings.options.engineAddr);
}

/** Fails unless the engine matches a Pulumi version in the range, such as `>=3.100.0`. */
export function requirePulumiVersion(range: string): Promise<void> {
  const scope = currentScope();
  return scope.work.during(new Task("the version check"), async () => {
    try {
      await (await scope.engine())?.requirePulumiVersion({ pulumiVersionRange: range });
    } catch (error) {
      const isTooOld = isUnimplemented(error);
      throw new RunError(isTooOld ? "This Pulumi CLI is too old to check its own version." : messageOf(error));
    }
  });
}

/** Keeps the run from ending until the returned function is called. */
export function rpcKeepAlive(): () => void {
  const { work } = currentScope();
  const task = work.begin(new Task("a call of rpcKeepAlive", new Error()));
  task.waitFor("its release");
  return () => work.end(task);
}

/** Resolves once every registration, call and log message so far is done. */
export async function waitForRPCs(): Promise<void> {
  const { work, store } = currentScope();
  let seen: Promise<unknown>;
  do {
    await (seen = store.settings.rpcDone);
    await work.idle();
  } while (seen !== store.settings.rpcDone);
}

/** Tests call this to wait for a program's resources. The host closes the connections itself. */
export function disconnect(_signalShutdown?: boolean): Promise<void> {
  return waitForRPCs();
}

/** Always true: an engine without it is refused when a package is registered. */
export function supportsParameterization(): boolean {
  return true;
}

export interface RegisterPackageArgs {
  baseProviderName: string;
  baseProviderVersion: string;
  baseProviderDownloadUrl: string;
  packageName: string;
  packageVersion: string;
  base64Parameter: string;
  /** The package adds to its base provider in place of replacing it. */
  extension?: boolean;
}

/** The engine's reference for a parameterized package. Each is registered once in a run. */
export function registerPackage(args: RegisterPackageArgs): Promise<string> {
  refuseInMigration("register a package");
  const scope = currentScope();
  const { baseProviderName: name, baseProviderVersion: version, baseProviderDownloadUrl: downloadUrl } = args;
  const key = [name, version, downloadUrl, args.packageName, args.packageVersion, args.base64Parameter, args.extension];
  const references = (scope.store.packageRefs ??= new Map());
  const register = async (): Promise<string> => {
    if (args.extension) await requireRelease(scope, "extensions", `the extension package "${args.packageName}"`);
    await scope.require("parameterization", `the parameterized package "${args.packageName}"`);
    const value = Buffer.from(args.base64Parameter, "base64");
    const parameters = { name: args.packageName, version: args.packageVersion, value };
    const request = { name, version, downloadUrl, [args.extension ? "extension" : "parameterization"]: parameters };
    const { ref } = await scope.callMonitor((monitor) => monitor.registerPackage(request));
    if (args.extension) noteExtension(scope, ref);
    return ref;
  };
  const id = key.join("\0");
  const reference = references.get(id) ?? register();
  references.set(id, reference);
  // A resource awaits it only once its inputs are there, and reports its failure then.
  reference.catch(() => {});
  return reference;
}

/** The monitor as Pulumi's generated gRPC client presents it, for older packages that register themselves. */
export function getMonitor(): any {
  return currentStore().settings.monitor;
}
