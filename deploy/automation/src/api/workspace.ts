import type { PulumiCommand } from "./command.js";
import type { ListOptions, PulumiFn, RemoveOptions } from "./options.js";
import type { Deployment, OutputMap, PluginInfo, StackSummary, WhoAmIResult } from "./results.js";
import type { ConfigMap, ConfigValue, ProjectSettings, StackSettings, TagMap } from "./settings.js";

/** A project's folder and environment, and the stacks that they lead to. `LocalWorkspace` is the one that we ship. */
export interface Workspace {
  readonly workDir: string;
  /** In place of `PULUMI_HOME`. */
  readonly pulumiHome?: string;
  /** What holds the keys of new stacks. */
  readonly secretsProvider?: string;
  readonly pulumiVersion: string;
  readonly pulumiCommand: PulumiCommand;
  /** Without one, the project's program runs in a process of its own. */
  program?: PulumiFn;
  /** Added to the environment of this workspace's backends, keys, plugins and local programs. */
  envVars: { [key: string]: string };

  projectSettings(): Promise<ProjectSettings>;
  saveProjectSettings(settings: ProjectSettings): Promise<void>;
  stackSettings(stackName: string): Promise<StackSettings>;
  saveStackSettings(stackName: string, settings: StackSettings): Promise<void>;
  /** There is no command line to add to, so an operation is refused if this gives any arguments. */
  serializeArgsForOp(stackName: string): Promise<string[]>;
  /** Called after each operation that succeeds. */
  postCommandCallback(stackName: string): Promise<void>;

  /** Environments belong to Pulumi Cloud. These three reject. */
  addEnvironments(stackName: string, ...environments: string[]): Promise<void>;
  listEnvironments(stackName: string): Promise<string[]>;
  removeEnvironment(stackName: string, environment: string): Promise<void>;

  /** With `path`, a key is a path such as `hosts[0].port`. */
  getConfig(stackName: string, key: string, path?: boolean): Promise<ConfigValue>;
  getAllConfig(stackName: string): Promise<ConfigMap>;
  setConfig(stackName: string, key: string, value: ConfigValue, path?: boolean): Promise<void>;
  setAllConfig(stackName: string, config: ConfigMap, path?: boolean): Promise<void>;
  /** Takes what `purlin config --json` prints. */
  setAllConfigJson(stackName: string, configJson: string): Promise<void>;
  removeConfig(stackName: string, key: string, path?: boolean): Promise<void>;
  removeAllConfig(stackName: string, keys: string[], path?: boolean): Promise<void>;
  /** Replaces the config with that of the last update. */
  refreshConfig(stackName: string): Promise<ConfigMap>;

  getTag(stackName: string, key: string): Promise<string>;
  setTag(stackName: string, key: string, value: string): Promise<void>;
  removeTag(stackName: string, key: string): Promise<void>;
  listTags(stackName: string): Promise<TagMap>;

  whoAmI(): Promise<WhoAmIResult>;
  /** The selected stack. */
  stack(): Promise<StackSummary | undefined>;
  createStack(stackName: string): Promise<void>;
  selectStack(stackName: string): Promise<void>;
  removeStack(stackName: string, opts?: RemoveOptions): Promise<void>;
  listStacks(opts?: ListOptions): Promise<StackSummary[]>;

  installPluginFromServer(name: string, version: string, server: string): Promise<void>;
  installPlugin(name: string, version: string, kind?: string): Promise<void>;
  removePlugin(name?: string, versionRange?: string, kind?: string): Promise<void>;
  listPlugins(): Promise<PluginInfo[]>;

  /** Secrets are in the clear. */
  exportStack(stackName: string): Promise<Deployment>;
  importStack(stackName: string, state: Deployment): Promise<void>;
  stackOutputs(stackName: string): Promise<OutputMap>;
}
