// What `about` prints, under the names of Pulumi's JSON.
import { readFileSync } from "node:fs";
import { release } from "node:os";
import { join } from "node:path";
import { listPlugins } from "@purlin/packaging/plugins";
import { findPackage } from "@purlin/packaging/scaffold";
import { SettingsFile } from "@purlin/project";
import { messageOf, packageVersion, PULUMI_VERSION } from "@purlin/support";
import { whoAmI } from "./login/index.js";
import type { Workspace } from "./workspace/index.js";

interface Versioned {
  readonly name: string;
  readonly version: string;
}

interface AboutStack {
  readonly name: string;
  readonly fullyQualifiedName: string;
  readonly resources: readonly { readonly type: string; readonly urn: string }[];
  readonly pendingOps: readonly { readonly type: string; readonly urn: string }[];
}

export interface About {
  readonly cliAbout: { readonly version: string; readonly pulumiVersion: string; readonly nodeVersion: string };
  readonly host: { readonly os: string; readonly version: string; readonly arch: string };
  readonly runtime?: { readonly language: string };
  readonly backend?: { readonly url: string; readonly user: string };
  readonly currentStack?: AboutStack;
  readonly plugins?: readonly (Versioned & { readonly kind: string })[];
  readonly dependencies?: readonly Versioned[];
  /** Why a part is missing. */
  readonly errors: readonly string[];
}

async function describeStack(workspace: Workspace, name: string | undefined): Promise<AboutStack | undefined> {
  if (!name && !(await workspace.currentStack())) return undefined;
  const session = await workspace.openStack(name);
  const { resources, pendingOperations } = (await session.read()).sealed();
  return {
    name: session.ref.name,
    fullyQualifiedName: session.ref.fullName,
    resources: resources.map(({ type, urn }) => ({ type, urn })),
    pendingOps: pendingOperations.map(({ type, resource }) => ({ type, urn: resource.urn })),
  };
}

function installedVersion(folder: string, name: string): string {
  const home = findPackage(folder, name);
  if (!home) return "not installed";
  return (JSON.parse(readFileSync(join(home, "package.json"), "utf8")) as Partial<Versioned>).version ?? "unknown";
}

function listDependencies(folder: string): Versioned[] {
  const { dependencies, devDependencies } = SettingsFile.read(join(folder, "package.json")).value;
  const names = Object.keys({ ...(dependencies as object), ...(devDependencies as object) }).sort();
  return names.map((name) => ({ name, version: installedVersion(folder, name) }));
}

/** Never rejects: it is wanted most when something is broken. */
export async function describeSetup(workspace: Workspace, stack?: string): Promise<About> {
  const errors = new Set<string>();
  const attempt = async <Part>(gather: () => Part | Promise<Part>): Promise<Part | undefined> => {
    try {
      return await gather();
    } catch (error) {
      errors.add(messageOf(error));
      return undefined;
    }
  };
  const project = await attempt(() => workspace.findProject());
  const identity = await attempt(() => whoAmI(workspace));
  const plugins = await attempt(() => listPlugins({ projectDir: workspace.cwd, env: workspace.env }));
  return {
    cliAbout: { version: packageVersion(), pulumiVersion: PULUMI_VERSION, nodeVersion: process.version },
    host: { os: process.platform, version: release(), arch: process.arch },
    runtime: project?.runtime && { language: project.runtime.name },
    backend: identity && { url: identity.url, user: identity.user },
    currentStack: await attempt(() => describeStack(workspace, stack)),
    plugins: plugins?.map(({ name, kind, version }) => ({ name, kind, version })),
    dependencies: project && (await attempt(() => listDependencies(project.dir))),
    errors: [...errors],
  };
}
