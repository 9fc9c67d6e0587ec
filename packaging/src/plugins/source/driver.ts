// Runs in the plugin's own process, and serves whatever a provider's source exports.
import { once } from "node:events";
import type { PackageSpec } from "@purlin/schema";
import {
  getPulumiComponents,
  isListening,
  isProviderDefinition,
  memberToken,
  serveProvider,
} from "@purlin/sdk-nodejs/provider/hosting";
import type { ProviderDefinition } from "@purlin/sdk-nodejs/provider/hosting";
import { UserError } from "../../error-codes.js";
import { inferFolder } from "./infer.js";

interface Plugin {
  readonly directory: string;
  readonly entry: string;
  readonly args: readonly string[];
  readonly load: () => Promise<unknown>;
}

function nothingToServe(entry: string): UserError {
  return new UserError("The file does not export a provider.", {
    code: "provider/no-export",
    at: { file: entry },
    fix: 'End it with `export default defineProvider({ resources: { ... } })`, from "purlin/provider".',
  });
}

/** Classes that the schema leaves out, such as an abstract base, are not part of the package. */
function componentsDefinition(exported: unknown, schema: PackageSpec): ProviderDefinition {
  const listed = getPulumiComponents(exported).filter(({ name }) => schema.resources?.[memberToken(schema.name, name)]);
  return { components: Object.fromEntries(listed.map((component) => [component.name, component])) };
}

/** The engine reads the first line on standard output as the port, so what loading prints goes to standard error. */
function holdConsole(): () => void {
  const { log, info, debug, error } = console;
  const isPort = (parts: readonly unknown[]): boolean => parts.length === 1 && /^\d{4,5}$/.test(String(parts[0]));
  const divert = (...parts: unknown[]): void => (isPort(parts) ? log(...parts) : error(...parts));
  Object.assign(console, { log: divert, info: error, debug: error });
  return () => Object.assign(console, { log, info, debug });
}

export async function main({ directory, entry, args, load }: Plugin): Promise<void> {
  const releaseConsole = holdConsole();
  const exported = await load().finally(releaseConsole);
  if (isListening()) return;
  const definition = [(exported as { default?: unknown } | undefined)?.default, exported].find(isProviderDefinition);
  if (!definition && getPulumiComponents(exported).length === 0) {
    if (typeof exported === "function") await exported();
    // The entry may yet start a server of its own.
    await once(process, "beforeExit");
    throw nothingToServe(entry);
  }
  const schema = (await inferFolder(directory, { env: process.env, cwd: process.cwd() }))?.schema;
  if (!schema) throw nothingToServe(entry);
  await serveProvider(definition ?? componentsDefinition(exported, schema), { schema, args });
}
