import { resolve } from "node:path";
import { StackFile, type Project } from "@purlin/project";
import type { LockedStack, LockOptions, SecretsManager, StackRef, StackState, StoredStack } from "@purlin/state";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { requireLiveCopy } from "../migration/marks.js";
import type { Workspace } from "./workspace.js";

export interface SessionLockOptions extends LockOptions {
  /** Also takes a copy that a migration has left behind or has not finished. */
  readonly allowMigrated?: boolean;
}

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
    return StackFile.open(this.project, this.ref.name, this.explicitPath);
  }

  /** Reads the file, awaits `change` and saves, while nobody else can change it. Save no other copy of it inside. */
  async editFile<Result>(change: (file: StackFile) => Result | Promise<Result>): Promise<Result> {
    return StackFile.edit(this.project, this.ref.name, this.explicitPath, (file) => {
      this.lockedFiles.add(file);
      return change(file);
    });
  }

  private get explicitPath(): string | undefined {
    return this.configFile && resolve(this.workspace.cwd, this.configFile);
  }

  /** Whether this copy of the file is the one that `editFile` handed out. */
  isEditing(file: StackFile): boolean {
    return this.lockedFiles.has(file);
  }

  /**
   * The key to encrypt with. A stack with none gets a new one.
   * This may encrypt the secrets of `file` again, so take its values afterwards.
   */
  async secrets(file: StackFile, state?: StackState): Promise<SecretsManager> {
    return (await import("./stack-keys.js")).currentSecrets(this, file, state);
  }

  /** The key to save a state from elsewhere under: the state's own, unless the state is damaged and names none. */
  async stateSecrets(state: StackState): Promise<SecretsManager | undefined> {
    const provider = state.secretsProvider ?? (await (await import("./stack-keys.js")).lastKnownProvider(this));
    return provider && this.workspace.keyring.open(provider);
  }

  async read(): Promise<StackState> {
    return this.held ? this.held.state : requireLiveCopy(this.ref, await this.stored.read());
  }

  /** Runs `work` under the stack's lock. Calls inside it share that lock, so a preview and its update see one state. */
  async withLock<Result>(options: SessionLockOptions, work: (locked: LockedStack) => Promise<Result>): Promise<Result> {
    if (this.held) return work(this.held);
    const locked = await this.stored.lock(options);
    this.held = locked;
    try {
      if (!options.allowMigrated) requireLiveCopy(this.ref, locked.state);
      return await work(locked);
    } catch (error) {
      // A service with no lock shows only later that another run came first. Whoever would wait for one starts again.
      if (errorCode(error) !== "stack/overtaken" || !options.timeoutMs) throw error;
    } finally {
      this.held = undefined;
      await locked.release();
    }
    return this.withLock(options, work);
  }
}
