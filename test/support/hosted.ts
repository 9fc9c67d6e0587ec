// Runs a program under the language host against an engine that only records, which is far quicker than the CLI.
import { join } from "node:path";
import { openProgram, type ProgramSpec } from "@purlin/langhost";
import { Engine, ResourceMonitor } from "@purlin/protocol/messages";
import { implement, serve } from "@purlin/protocol/rpc";
import { createUrn, rootStackUrn, type Urn } from "@purlin/protocol/urn";
import { toJson, type PropertyMap } from "@purlin/protocol/values";
import { linkPackage, repoRoot, scratch, writeFiles } from "./files.js";
import { cleanEnv, publishedSdk } from "./project.js";

export interface HostedOptions extends Partial<Pick<ProgramSpec, "main" | "options" | "env" | "runtime">> {
  config?: Record<string, string>;
  secretKeys?: string[];
  signal?: AbortSignal;
  /** Called with each resource's name as it is registered. */
  onResource?: (name: string) => void;
  /** Boots the program early, as `--all` does, and awaits this before the run. */
  afterEarlyBoot?: () => Promise<void>;
}

/** A project folder. File names may start with `../`, for what lies beside it. */
export function programFolder(files: Record<string, string | Buffer>, sdk = "purlin", name = "project"): string {
  const dir = join(scratch(), name);
  writeFiles(dir, { "Pulumi.yaml": "name: proj\nruntime: nodejs\n", ...files });
  if (sdk === "purlin") linkPackage(dir, "purlin", repoRoot);
  if (sdk === "published") linkPackage(dir, "@pulumi/pulumi", publishedSdk);
  return dir;
}

const plain = (map: PropertyMap): any => toJson(map, (secret) => ({ secret: plain({ value: secret.value }).value }));

export async function runHosted(projectDir: string, options: HostedOptions = {}) {
  const seen = {
    resources: {} as Record<string, any>,
    outputs: undefined as any,
    errors: [] as string[],
    doubts: [] as string[],
    printed: "",
  };
  const host = await openProgram({ projectDir, runtime: "nodejs", ...options, env: { ...cleanEnv(), ...options.env } });
  const server = await serve(
    implement(Engine, {
      log({ severity, message }) {
        if (severity === "error") seen.errors.push(message);
      },
      getRootResource() {},
      setRootResource() {},
    }),
    implement(ResourceMonitor, {
      supportsFeature: () => ({ hasSupport: true }),
      registerResource({ type, name, parent, object, custom }) {
        if (parent) seen.resources[name] = plain(object);
        options.onResource?.(name);
        return {
          urn: createUrn("dev", "proj", (parent || undefined) as Urn, type, name),
          id: custom ? name : "",
          object,
        };
      },
      registerResourceOutputs({ urn, outputs }) {
        if (urn === rootStackUrn("dev", "proj")) seen.outputs = plain(outputs);
      },
      signalAndWaitForShutdown() {},
    }),
  );
  try {
    host.prepare({ filesMayChange: options.afterEarlyBoot !== undefined });
    await options.afterEarlyBoot?.();
    const checked = host.check().then(
      () => true,
      (error: Error) => void seen.errors.push(error.message),
    );
    const outcome = await host.run({
      project: "proj",
      stack: "dev",
      organization: "organization",
      dryRun: false,
      parallel: 8,
      config: { values: options.config ?? {}, secretKeys: options.secretKeys ?? [] },
      monitorAddress: server.address,
      engineAddress: server.address,
      onOutput: (_stream, text) => void (seen.printed += text),
      doubt: (reason) => void seen.doubts.push(reason.message),
      signal: options.signal ?? new AbortController().signal,
    });
    if (!outcome.ok && outcome.message) seen.errors.push(outcome.message);
    const ok = Boolean(await checked) && outcome.ok;
    return { ...seen, ok };
  } finally {
    await host.close();
    await server.close();
  }
}
