import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { jsonBytes } from "@purlin/state";
import { PULUMI_VERSION } from "@purlin/support";
import * as config from "../config/index.js";
import { login, logout, whoAmI, type Identity } from "../login/index.js";
import { listStacks } from "../stacks/list.js";
import { initStack, removeStack } from "../stacks/manage.js";
import { stackOutputs } from "../stacks/outputs.js";
import { getTag, removeTag, setTag } from "../stacks/tags.js";
import { exportStack, importStack } from "../stacks/transfer.js";
import { Team } from "../team/team.js";
import { checkStackName, configText } from "./checks.js";
import { PulumiCommand } from "./command.js";
import { toConfigMap, toOutputMap } from "./conversions.js";
import { CommandError, unsupported } from "./errors.js";
import { editStack, withStack, withWorkspace } from "./open.js";
import type { InstallOptions, ListOptions, LoginOptions, PulumiFn, RemoveOptions } from "./options.js";
import type { Deployment, OutputMap, PluginInfo, StackSummary, WhoAmIResult } from "./results.js";
import * as files from "./settings-files.js";
import type { ConfigMap, ConfigValue, ProjectSettings, StackSettings, TagMap } from "./settings.js";
import { Stack } from "./stack.js";
import type { Workspace } from "./workspace.js";

export interface InlineProgramArgs {
  stackName: string;
  /** Used when the workspace has no project file and no `projectSettings`. */
  projectName: string;
  program: PulumiFn;
}

export interface LocalProgramArgs {
  stackName: string;
  /** The folder of the project's `Pulumi.yaml`. */
  workDir: string;
}

export interface LocalWorkspaceOptions {
  /** A new temporary folder by default. */
  workDir?: string;
  pulumiHome?: string;
  pulumiCommand?: PulumiCommand;
  program?: PulumiFn;
  envVars?: { [key: string]: string };
  secretsProvider?: string;
  /** Written to the folder's `Pulumi.yaml`. */
  projectSettings?: ProjectSettings;
  /** Written to each `Pulumi.<stack>.yaml`. */
  stackSettings?: { [key: string]: StackSettings };
}

type ProgramArgs = InlineProgramArgs | LocalProgramArgs;

function workspaceFor(args: ProgramArgs, opts: LocalWorkspaceOptions = {}): Promise<LocalWorkspace> {
  const { stackName, workDir, program, projectName } = args as Partial<InlineProgramArgs & LocalProgramArgs>;
  if (!program && workDir) return LocalWorkspace.create({ ...opts, workDir });
  const hasProject = opts.workDir !== undefined && files.hasProjectFile(opts.workDir);
  if (!("program" in args) || !(projectName || hasProject || opts.projectSettings)) {
    throw new CommandError(`The stack "${stackName}" needs a \`workDir\`, or a \`projectName\` and a \`program\`.`);
  }
  // Relative paths in an inline program, such as those of assets, start where its process does.
  const made: ProjectSettings = { name: projectName!, runtime: "nodejs", main: process.cwd() };
  const projectSettings = opts.projectSettings ?? (hasProject ? undefined : made);
  return LocalWorkspace.create({ ...opts, program, projectSettings });
}

/** A run that was meant for Pulumi Cloud's machines must not happen on this one. */
function refuseRemoteOptions(opts: object): void {
  const [name] = Object.entries(opts).find(([key, value]) => key.startsWith("remote") && value) ?? [];
  if (name) throw unsupported(`the option \`${name}\``, "Remote runs belong to Pulumi Cloud.");
}

function toWhoAmIResult({ user, url, organizations }: Identity): WhoAmIResult {
  return { user, url, ...(organizations && { organizations: [...organizations] }) };
}

function noEnvironments(): Promise<never> {
  return Promise.reject(unsupported("environments", "They belong to Pulumi Cloud."));
}

/** A workspace on a folder of this machine. See `Workspace` for its methods. */
export class LocalWorkspace implements Workspace {
  readonly workDir: string;
  readonly pulumiHome?: string;
  readonly secretsProvider?: string;
  readonly pulumiVersion: string = PULUMI_VERSION;
  program?: PulumiFn;
  envVars: { [key: string]: string };

  private constructor(
    opts: LocalWorkspaceOptions,
    readonly pulumiCommand: PulumiCommand,
  ) {
    if (opts.workDir && !existsSync(opts.workDir))
      throw new CommandError(`The workDir ${opts.workDir} does not exist.`);
    this.workDir = opts.workDir ? resolve(opts.workDir) : mkdtempSync(join(tmpdir(), "automation-"));
    this.pulumiHome = opts.pulumiHome;
    this.secretsProvider = opts.secretsProvider;
    this.program = opts.program;
    this.envVars = { ...opts.envVars };
  }

  static async create(opts: LocalWorkspaceOptions = {}): Promise<LocalWorkspace> {
    refuseRemoteOptions(opts);
    const workspace = new LocalWorkspace(opts, opts.pulumiCommand ?? (await PulumiCommand.get()));
    if (opts.projectSettings) await workspace.saveProjectSettings(opts.projectSettings);
    for (const [name, settings] of Object.entries(opts.stackSettings ?? {})) {
      await workspace.saveStackSettings(name, settings);
    }
    return workspace;
  }

  static async createStack(args: LocalProgramArgs | InlineProgramArgs, opts?: LocalWorkspaceOptions): Promise<Stack> {
    return Stack.create(args.stackName, await workspaceFor(args, opts));
  }

  static async selectStack(args: LocalProgramArgs | InlineProgramArgs, opts?: LocalWorkspaceOptions): Promise<Stack> {
    return Stack.select(args.stackName, await workspaceFor(args, opts));
  }

  static async createOrSelectStack(
    args: LocalProgramArgs | InlineProgramArgs,
    opts?: LocalWorkspaceOptions,
  ): Promise<Stack> {
    return Stack.createOrSelect(args.stackName, await workspaceFor(args, opts));
  }

  async projectSettings(): Promise<ProjectSettings> {
    return files.readProjectSettings(this.workDir);
  }

  saveProjectSettings(settings: ProjectSettings): Promise<void> {
    return files.writeProjectSettings(this.workDir, settings);
  }

  async stackSettings(stackName: string): Promise<StackSettings> {
    return files.readStackSettings(this.workDir, stackName);
  }

  saveStackSettings(stackName: string, settings: StackSettings): Promise<void> {
    return files.writeStackSettings(this.workDir, stackName, settings);
  }

  async createStack(stackName: string): Promise<void> {
    checkStackName(stackName);
    await withWorkspace(this, (opened) => initStack(opened, stackName, { secretsProvider: this.secretsProvider }));
  }

  selectStack(stackName: string): Promise<void> {
    return withStack(this, stackName, ({ workspace, ref }) => workspace.select(ref));
  }

  removeStack(stackName: string, opts?: RemoveOptions): Promise<void> {
    return withStack(this, stackName, (session) => removeStack(session, opts));
  }

  listStacks(opts?: ListOptions): Promise<StackSummary[]> {
    return withWorkspace(this, (opened) => listStacks(opened, { all: opts?.all }));
  }

  async stack(): Promise<StackSummary | undefined> {
    return (await this.listStacks()).find(({ current }) => current);
  }

  async whoAmI(): Promise<WhoAmIResult> {
    return toWhoAmIResult(await withWorkspace(this, whoAmI));
  }

  /** Remembers a backend in `PULUMI_HOME`, as `purlin login` does. */
  async login(url: string, { token, oidc, defaultOrganization }: LoginOptions = {}): Promise<WhoAmIResult> {
    const options = { token, oidc, defaultOrganization };
    return toWhoAmIResult(await withWorkspace(this, (opened) => login(opened, { url }, options)));
  }

  /** Forgets a login, by default the current one. */
  async logout(url?: string): Promise<void> {
    await withWorkspace(this, async (opened) => logout(opened, { url }));
  }

  /** For a backend that is a Purlin server. */
  get team(): Team {
    return new Team((work) => withWorkspace(this, work));
  }

  getConfig(stackName: string, key: string, path?: boolean): Promise<ConfigValue> {
    return withStack(this, stackName, (session) => config.getConfig(session, key, { path }));
  }

  async getAllConfig(stackName: string): Promise<ConfigMap> {
    const { entries } = await withStack(this, stackName, (session) =>
      config.listConfig(session, { showSecrets: true }),
    );
    return toConfigMap(entries);
  }

  setConfig(stackName: string, key: string, value: ConfigValue, path?: boolean): Promise<void> {
    return this.setAllConfig(stackName, { [key]: value }, path);
  }

  async setAllConfig(stackName: string, values: ConfigMap, path?: boolean): Promise<void> {
    const assignments = Object.entries(values).map(([key, entry]) => ({
      key,
      value: configText(key, entry),
      secret: entry.secret,
      path,
    }));
    return editStack(this, stackName, (session) => config.setConfig(session, assignments));
  }

  setAllConfigJson(stackName: string, configJson: string): Promise<void> {
    return editStack(this, stackName, (session) => config.setConfig(session, config.parseConfigJson(configJson)));
  }

  removeConfig(stackName: string, key: string, path?: boolean): Promise<void> {
    return this.removeAllConfig(stackName, [key], path);
  }

  removeAllConfig(stackName: string, keys: string[], path?: boolean): Promise<void> {
    return editStack(this, stackName, (session) => config.removeConfig(session, keys, { path }));
  }

  async refreshConfig(stackName: string): Promise<ConfigMap> {
    await editStack(this, stackName, (session) => config.refreshConfig(session, { force: true }));
    return this.getAllConfig(stackName);
  }

  getTag(stackName: string, key: string): Promise<string> {
    return withStack(this, stackName, (session) => getTag(session, key));
  }

  setTag(stackName: string, key: string, value: string): Promise<void> {
    return editStack(this, stackName, (session) => setTag(session, key, value));
  }

  removeTag(stackName: string, key: string): Promise<void> {
    return editStack(this, stackName, (session) => removeTag(session, key));
  }

  listTags(stackName: string): Promise<TagMap> {
    return withStack(this, stackName, ({ stored }) => stored.tags());
  }

  exportStack(stackName: string): Promise<Deployment> {
    return withStack(this, stackName, (session) => exportStack(session, { showSecrets: true }));
  }

  async importStack(stackName: string, state: Deployment): Promise<void> {
    const bytes = jsonBytes(state);
    await withStack(this, stackName, (session) => importStack(session, bytes, { origin: "importStack" }));
  }

  async stackOutputs(stackName: string): Promise<OutputMap> {
    return toOutputMap(await withStack(this, stackName, (session) => stackOutputs(session, true)));
  }

  /** Installs the project's packages, SDKs and plugins. */
  async install(opts: InstallOptions = {}): Promise<void> {
    if (opts.useLanguageVersionTools) throw unsupported("`useLanguageVersionTools`", "Put the runtime on PATH.");
    const { installProject } = await import("@purlin/packaging/scaffold");
    const wanted = { dependencies: !opts.noDependencies, plugins: !opts.noPlugins, reinstall: opts.reinstall };
    await withWorkspace(this, (opened) => installProject(opened, { ...wanted, onOutput() {} }));
  }

  async installPlugin(name: string, version: string, kind: string = "resource"): Promise<void> {
    const { install } = await import("./plugins.js");
    await withWorkspace(this, (opened) => install(opened, { kind, name, version }));
  }

  async installPluginFromServer(name: string, version: string, server: string): Promise<void> {
    const { install } = await import("./plugins.js");
    await withWorkspace(this, (opened) => install(opened, { kind: "resource", name, version, downloadUrl: server }));
  }

  async removePlugin(name?: string, versionRange?: string, kind: string = "resource"): Promise<void> {
    const { remove } = await import("./plugins.js");
    await withWorkspace(this, (opened) => remove(opened, { kind, name, versionRange }));
  }

  async listPlugins(): Promise<PluginInfo[]> {
    return withWorkspace(this, (await import("./plugins.js")).list);
  }

  addEnvironments(_stackName: string, ..._environments: string[]): Promise<void> {
    return noEnvironments();
  }

  listEnvironments(_stackName: string): Promise<string[]> {
    return noEnvironments();
  }

  removeEnvironment(_stackName: string, _environment: string): Promise<void> {
    return noEnvironments();
  }

  async serializeArgsForOp(_stackName: string): Promise<string[]> {
    return [];
  }

  async postCommandCallback(_stackName: string): Promise<void> {}
}
