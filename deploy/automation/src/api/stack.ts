import type { PreparedImport } from "../import-code/index.js";
import { setDefaultOrganization } from "../login/index.js";
import { renameStack } from "../stacks/rename.js";
import { plainOutputs } from "../stacks/outputs.js";
import { readerNames } from "../stacks/readers.js";
import type { StackSession } from "../workspace/index.js";
import { checkOptions } from "./checks.js";
import { readHistory, toOutputMap } from "./conversions.js";
import { StackAlreadyExistsError, StackNotFoundError } from "./errors.js";
import { withStack, withWorkspace } from "./open.js";
import { operate } from "./operate.js";
import type * as Options from "./options.js";
import type * as Results from "./results.js";
import type { ConfigMap, ConfigValue, TagMap } from "./settings.js";
import type { Workspace } from "./workspace.js";

export function fullyQualifiedStackName(org: string, project: string, stack: string): string {
  return `${org}/${project}/${stack}`;
}

async function latestUpdate(session: StackSession, showSecrets?: boolean): Promise<{ summary: Results.UpdateSummary }> {
  const [summary] = await readHistory(session, { pageSize: 1, showSecrets });
  // A refresh or destroy with `previewOnly` may find no history. Pulumi's type hides that too.
  return { summary: summary as Results.UpdateSummary };
}

/** One stack of a workspace. Calls on different stacks may run at once. */
export class Stack {
  private constructor(
    public name: string,
    readonly workspace: Workspace,
  ) {}

  /** Rejects with `StackAlreadyExistsError` if it does. */
  static async create(name: string, workspace: Workspace): Promise<Stack> {
    await workspace.createStack(name);
    return new Stack(name, workspace);
  }

  /** Rejects with `StackNotFoundError` if there is none. */
  static async select(name: string, workspace: Workspace): Promise<Stack> {
    await workspace.selectStack(name);
    return new Stack(name, workspace);
  }

  static async createOrSelect(name: string, workspace: Workspace): Promise<Stack> {
    try {
      return await Stack.select(name, workspace);
    } catch (error) {
      if (!(error instanceof StackNotFoundError)) throw error;
    }
    try {
      return await Stack.create(name, workspace);
    } catch (error) {
      if (!(error instanceof StackAlreadyExistsError)) throw error;
      return Stack.select(name, workspace);
    }
  }

  up(opts: Options.UpOptions = {}): Promise<Results.UpResult> {
    return operate(this.workspace, this.name, {
      kind: "update",
      dryRun: false,
      options: opts,
      conclude: async (session, { outputs }) => ({
        ...(await latestUpdate(session, opts.showSecrets)),
        outputs: toOutputMap(plainOutputs(outputs, true)),
      }),
    });
  }

  preview(opts: Options.PreviewOptions = {}): Promise<Results.PreviewResult> {
    return this.dryRun("update", opts);
  }

  refresh(opts: Options.RefreshOptions = {}): Promise<Results.RefreshResult> {
    return this.perform("refresh", opts);
  }

  previewRefresh(opts: Options.RefreshOptions = {}): Promise<Results.PreviewResult> {
    return this.dryRun("refresh", opts);
  }

  async destroy(opts: Options.DestroyOptions = {}): Promise<Results.DestroyResult> {
    const result = await this.perform("destroy", opts);
    if (opts.remove && !opts.previewOnly) await this.workspace.removeStack(this.name);
    return result;
  }

  previewDestroy(opts: Options.DestroyOptions = {}): Promise<Results.PreviewResult> {
    return this.dryRun("destroy", opts);
  }

  /** Adopts existing resources into the state, and gives the code that declares them. */
  async import(options: Options.ImportOptions): Promise<Results.ImportResult> {
    const { prepareImport } = await import("../import-code/index.js");
    const { resources = [], nameTable, protect, generateCode = true } = options;
    let prepared: PreparedImport;
    return operate(this.workspace, this.name, {
      kind: "import",
      dryRun: false,
      options,
      async imports(session) {
        prepared = await prepareImport(session, { resources, nameTable }, { protect, generateCode });
        return prepared.specs;
      },
      conclude: async (session, result) => ({
        ...(await latestUpdate(session, options.showSecrets)),
        generatedCode: generateCode ? await prepared.code(result, { dryRun: false }) : "",
      }),
    });
  }

  async rename(options: Options.RenameOptions): Promise<Results.RenameResult> {
    checkOptions(options);
    options.signal?.throwIfAborted();
    const { summary } = await withStack(this.workspace, this.name, async (session) =>
      latestUpdate(await renameStack(session, options.stackName), options.showSecrets),
    );
    const stdout = `Renamed ${this.name} to ${options.stackName}\n`;
    this.name = options.stackName;
    options.onOutput?.(stdout);
    return { stdout, stderr: "", summary };
  }

  /** Moves the stack to another backend. Afterwards, open it in a workspace that has that backend. */
  async migrate(options: Options.MigrateOptions): Promise<Results.MigrateResult> {
    const { migrateStack } = await import("../migration/migrate.js");
    return withStack(this.workspace, this.name, (session) => migrateStack(session, options));
  }

  /** Stops the stack's running update, in this process or another. Its work in flight is saved. */
  async cancel(): Promise<void> {
    await withStack(this.workspace, this.name, ({ stored }) => stored.cancel());
  }

  outputs(): Promise<Results.OutputMap> {
    return this.workspace.stackOutputs(this.name);
  }

  /** The full names of the stacks on the backend that read this one's outputs. */
  readers(): Promise<string[]> {
    return withStack(this.workspace, this.name, readerNames);
  }

  /** Newest first. Pages count from 1. */
  history(pageSize?: number, page?: number, showSecrets?: boolean): Promise<Results.UpdateSummary[]> {
    return withStack(this.workspace, this.name, (session) => readHistory(session, { pageSize, page, showSecrets }));
  }

  /** The latest update. */
  async info(showSecrets?: boolean): Promise<Results.UpdateSummary | undefined> {
    return (await this.history(1, undefined, showSecrets))[0];
  }

  exportStack(): Promise<Results.Deployment> {
    return this.workspace.exportStack(this.name);
  }

  importStack(state: Results.Deployment): Promise<void> {
    return this.workspace.importStack(this.name, state);
  }

  getConfig(key: string, path?: boolean): Promise<ConfigValue> {
    return this.workspace.getConfig(this.name, key, path);
  }

  getAllConfig(): Promise<ConfigMap> {
    return this.workspace.getAllConfig(this.name);
  }

  setConfig(key: string, value: ConfigValue, path?: boolean): Promise<void> {
    return this.workspace.setConfig(this.name, key, value, path);
  }

  setAllConfig(config: ConfigMap, path?: boolean): Promise<void> {
    return this.workspace.setAllConfig(this.name, config, path);
  }

  setAllConfigJson(configJson: string): Promise<void> {
    return this.workspace.setAllConfigJson(this.name, configJson);
  }

  removeConfig(key: string, path?: boolean): Promise<void> {
    return this.workspace.removeConfig(this.name, key, path);
  }

  removeAllConfig(keys: string[], path?: boolean): Promise<void> {
    return this.workspace.removeAllConfig(this.name, keys, path);
  }

  refreshConfig(): Promise<ConfigMap> {
    return this.workspace.refreshConfig(this.name);
  }

  getTag(key: string): Promise<string> {
    return this.workspace.getTag(this.name, key);
  }

  setTag(key: string, value: string): Promise<void> {
    return this.workspace.setTag(this.name, key, value);
  }

  removeTag(key: string): Promise<void> {
    return this.workspace.removeTag(this.name, key);
  }

  listTags(): Promise<TagMap> {
    return this.workspace.listTags(this.name);
  }

  addEnvironments(...environments: string[]): Promise<void> {
    return this.workspace.addEnvironments(this.name, ...environments);
  }

  listEnvironments(): Promise<string[]> {
    return this.workspace.listEnvironments(this.name);
  }

  removeEnvironment(environment: string): Promise<void> {
    return this.workspace.removeEnvironment(this.name, environment);
  }

  /** That of a stack whose name gives none. */
  orgGetDefault(): Promise<string> {
    return withWorkspace(this.workspace, async (opened) => (await opened.backend()).defaultOrganization);
  }

  /** This stack keeps the organization that it has. */
  async orgSetDefault(orgName: string): Promise<void> {
    await withStack(this.workspace, this.name, async ({ workspace, ref }) => {
      await setDefaultOrganization(workspace, orgName);
      if (ref.organization !== orgName) this.name = ref.fullName;
    });
  }

  private dryRun(kind: "update" | "refresh" | "destroy", options: Options.RunOptions): Promise<Results.PreviewResult> {
    return operate(this.workspace, this.name, {
      kind,
      dryRun: true,
      options,
      conclude: (_session, { changes }) => ({ changeSummary: changes }),
    });
  }

  private perform(
    kind: "refresh" | "destroy",
    options: Options.RefreshOptions & Options.DestroyOptions,
  ): Promise<Results.RefreshResult> {
    return operate(this.workspace, this.name, {
      kind,
      dryRun: options.previewOnly === true,
      options,
      conclude: (session) => latestUpdate(session, options.showSecrets),
    });
  }
}
