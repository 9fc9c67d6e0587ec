import { resolve } from "node:path";
import type { LockedStack, LockOptions, StackRef, StackState, StoredStack } from "@purlin/state/backend/model";
import type { KeySources, StackFile } from "@purlin/state/config";
import type { Project } from "@purlin/state/project/model";
import type { Crypter, SecretsManager, SecretsProvider } from "@purlin/state/secrets/model";
import { isInLineage } from "@purlin/state/secrets/lineage";
import { overriddenUrl } from "@purlin/state/secrets/providers";
import { errorCode, isUserError, UserError } from "@purlin/support";
import type { Workspace } from "./workspace.js";

/** One stack of a workspace. */
export class StackSession {
  private held: LockedStack | undefined;
  private readonly lockedFiles = new WeakSet<StackFile>();

  constructor(
    readonly workspace: Workspace,
    readonly stored: StoredStack,
    private readonly configFile?: string,
  ) {}

  get ref(): StackRef {
    return this.stored.ref;
  }

  /** The workspace's project. Throws if the stack belongs to another. */
  get project(): Project {
    const { project } = this.workspace;
    if (this.ref.project === undefined || this.ref.project === project.name) return project;
    throw new UserError(`The stack ${this.ref.fullName} is not of the project "${project.name}".`, {
      code: "stack/other-project",
      at: { file: project.file },
      fix: `Run this in the folder of "${this.ref.project}", or pass that folder as --cwd.`,
    });
  }

  /** Whether the stack's project is here, and so its `Pulumi.<stack>.yaml`. */
  get isLocal(): boolean {
    const project = this.workspace.findProject();
    return project !== undefined && (this.ref.project ?? project.name) === project.name;
  }

  /** Reads `Pulumi.<stack>.yaml` afresh. */
  async openFile(): Promise<StackFile> {
    const { StackFile } = await import("@purlin/state/config");
    return StackFile.open(this.project, this.ref.name, this.explicitPath);
  }

  /** Reads the file, awaits `change` and saves, while nobody else can change it. Save no other copy of it inside. */
  async editFile<Result>(change: (file: StackFile) => Result | Promise<Result>): Promise<Result> {
    const { StackFile } = await import("@purlin/state/config");
    return StackFile.edit(this.project, this.ref.name, this.explicitPath, (file) => {
      this.lockedFiles.add(file);
      return change(file);
    });
  }

  private get explicitPath(): string | undefined {
    return this.configFile && resolve(this.workspace.cwd, this.configFile);
  }

  /** Names the stack's key, and changes nothing. */
  async currentProvider(file: StackFile, state?: StackState): Promise<SecretsProvider | undefined> {
    const { currentProvider } = await import("@purlin/state/config");
    return currentProvider(await this.keySources(file, state));
  }

  /**
   * The key to encrypt with. A stack with none gets a new one.
   * This may encrypt the secrets of `file` again, so take its values afterwards.
   */
  async secrets(file: StackFile, state?: StackState): Promise<SecretsManager> {
    return this.chooseSecrets(await this.keySources(file, state));
  }

  /** The key for a stack that is about to be made. `url` is `passphrase`, or the URL of a key service. */
  async firstSecrets(url: string | undefined): Promise<SecretsManager> {
    if (this.isLocal) return this.chooseSecrets({ file: await this.openFile() }, url);
    return this.workspace.keyring.create(url && overriddenUrl(url, this.workspace.env));
  }

  /** The key that the file's secrets are under as they stand. The state is read only if the file is not enough. */
  async unlockFile(file: StackFile): Promise<Crypter> {
    const { keyring } = this.workspace;
    const inFile = file.secretsProvider && keyring.open(file.secretsProvider);
    try {
      if (inFile) return await inFile.unlock({ mayAsk: false });
    } catch (error) {
      if (!isUserError(error)) throw error;
    }
    const state = await this.readForKey(file);
    // Opening the state's key makes the keys before it known, and the file may be under one of those.
    const inState = state?.secretsProvider && keyring.open(state.secretsProvider);
    return (inFile ?? inState ?? (await this.secrets(file, state))).unlock();
  }

  /** The key to save a state from elsewhere under: the state's own, unless the state is damaged and names none. */
  async stateSecrets(state: StackState): Promise<SecretsManager | undefined> {
    const provider = state.secretsProvider ?? (await this.lastKnownProvider());
    return provider && this.workspace.keyring.open(provider);
  }

  /** The key of the state that an update left. Nothing, if that state is missing or damaged. */
  async providerAt(version: number): Promise<SecretsProvider | undefined> {
    try {
      return (await this.stored.stateAt(version)).secretsProvider;
    } catch (error) {
      if (["state/damaged", "stack/no-version"].includes(errorCode(error) ?? "")) return undefined;
      throw error;
    }
  }

  /**
   * Whether the file has a key that the state knows nothing of. It may then serve a stack of this name on another
   * backend, and must outlive this one.
   */
  isFileOfAnother({ secretsProvider: inFile, path }: StackFile, { secretsProvider: inState }: StackState): boolean {
    if (!inFile || !inState || isInLineage(inFile, inState)) return false;
    this.workspace.context.notice?.(`${path} was kept, because its key is not this stack's.`);
    return true;
  }

  async read(): Promise<StackState> {
    return this.held ? this.held.state : this.stored.read();
  }

  /** Runs `work` under the stack's lock. Calls inside it share that lock, so a preview and its update see one state. */
  async withLock<Result>(options: LockOptions, work: (locked: LockedStack) => Promise<Result>): Promise<Result> {
    if (this.held) return work(this.held);
    const locked = await this.stored.lock(options);
    this.held = locked;
    try {
      return await work(locked);
    } finally {
      this.held = undefined;
      await locked.release();
    }
  }

  private async chooseSecrets(sources: KeySources, url?: string): Promise<SecretsManager> {
    const { stackSecrets } = await import("@purlin/state/config");
    const { keyring, env } = this.workspace;
    const { file } = sources;
    return stackSecrets({
      ...sources,
      keyring,
      url,
      env,
      edit: (change) => (this.lockedFiles.has(file) ? change(file) : this.editFile(change)),
    });
  }

  private async keySources(file: StackFile, given: StackState | undefined): Promise<KeySources> {
    const state = given ?? (await this.readForKey(file));
    return { file, inState: state?.secretsProvider, hadKey: (provider) => this.stored.hadKey(provider) };
  }

  /** The history stands in for the state, and shows a file from before a change of key for what it is. */
  private async lastKnownProvider(): Promise<SecretsProvider | undefined> {
    const [latest] = await this.stored.history({ pageSize: 1 });
    const inState = latest && (await this.providerAt(latest.version));
    if (!this.isLocal) return inState;
    const { currentProvider } = await import("@purlin/state/config");
    return currentProvider({ file: await this.openFile(), inState });
  }

  /** Config can be worked on while the state is damaged or not yet made, if the file names a key. */
  private async readForKey(file: StackFile): Promise<StackState | undefined> {
    try {
      return await this.read();
    } catch (error) {
      const code = errorCode(error);
      if (file.secretsProvider && (code?.startsWith("state/") || code === "stack/not-found")) return undefined;
      throw error;
    }
  }
}
