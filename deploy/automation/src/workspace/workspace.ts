import { findProject, findProjectFile, loadProject, selectedStack, selectStack, type Project } from "@purlin/project";
import { chooseBackend, ciVariable, createKeyring, openBackend, resolveBackendUrl } from "@purlin/state";
import type { Backend, Keyring, StackRef } from "@purlin/state";
import { type Env, type StateContext } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { StackSession } from "./stack-session.js";

export interface OpenStackOptions {
  /** Used in place of `Pulumi.<stack>.yaml`. */
  readonly configFile?: string;
}

const MOST_STACKS_NAMED = 10;

/** A folder and an environment, with the project, backend and keys that they lead to. Each is opened on first use. */
export class Workspace {
  readonly env: Env;
  readonly cwd: string;
  readonly keyring: Keyring;
  private loadedProject: Project | undefined;
  private openedBackend: Promise<Backend> | undefined;

  /** Workspaces with the same environment may share a keyring, so that a key service is asked once. */
  constructor(
    readonly context: StateContext,
    keyring?: Keyring,
  ) {
    this.env = context.env;
    this.cwd = context.cwd;
    this.keyring = keyring ?? createKeyring(context, () => resolveBackendUrl(context, this.findProject()));
  }

  /** The project in this folder or above it. Throws if there is none. */
  get project(): Project {
    return (this.loadedProject ??= findProject(this.cwd));
  }

  findProject(): Project | undefined {
    const file = this.loadedProject ? undefined : findProjectFile(this.cwd);
    if (file) this.loadedProject = loadProject(file);
    return this.loadedProject;
  }

  /** Call it after changing the project file. */
  reloadProject(): void {
    this.loadedProject = undefined;
  }

  backend(): Promise<Backend> {
    return (this.openedBackend ??= openBackend(resolveBackendUrl(this.context, this.findProject()), this.context));
  }

  /** Call it before making state. A local backend that someone chose is allowed: their machine may last. */
  requireLastingBackend(): void {
    const ci = ciVariable(this.env);
    if (!ci || chooseBackend(this.context, this.findProject()).source !== "default") return;
    throw new UserError(`No backend is set, and state on this machine would end with the CI job (${ci} is set).`, {
      code: "backend/not-set",
      fix: "Set PULUMI_BACKEND_URL to a shared backend, or to file://~ if this machine keeps its files.",
    });
  }

  async parseStackName(name: string): Promise<StackRef> {
    return (await this.backend()).parseStackName(name, this.findProject()?.name);
  }

  /** The project's stacks, each by the shortest name that means it. */
  async stackNames(): Promise<string[]> {
    const backend = await this.backend();
    const refs = await backend.listStacks({ project: this.project.name });
    return refs.map(({ organization, name }) =>
      organization === backend.defaultOrganization ? name : `${organization}/${name}`,
    );
  }

  /** The stack that `PULUMI_STACK` names, or else the selected one. It may no longer exist. */
  async currentStack(): Promise<StackRef | undefined> {
    const project = this.findProject();
    const { url } = await this.backend();
    const name = this.env.PULUMI_STACK || (project && selectedStack(this.context, project, url));
    return name ? this.parseStackName(name) : undefined;
  }

  /** Does nothing outside a project, where there is nowhere to remember it. */
  async select(ref: StackRef | undefined): Promise<void> {
    const project = this.findProject();
    if (project) await selectStack(this.context, project, (await this.backend()).url, ref?.fullName);
  }

  /** A stack that may not exist yet. */
  async session(ref: StackRef, { configFile }: OpenStackOptions = {}): Promise<StackSession> {
    return new StackSession(this, (await this.backend()).stack(ref), configFile);
  }

  /** The named stack, or else the current one. Throws unless it exists. */
  async openStack(name?: string, options?: OpenStackOptions): Promise<StackSession> {
    const ref = name ? await this.parseStackName(name) : await this.currentStack();
    if (!ref) throw await this.noStackSelected();
    const session = await this.session(ref, options);
    await session.stored.requireExisting();
    return session;
  }

  async close(): Promise<void> {
    const opening = this.openedBackend;
    this.openedBackend = undefined;
    // Whoever asked for a backend that failed to open has had the error.
    const backend = await opening?.catch(() => undefined);
    await backend?.close();
  }

  private async noStackSelected(): Promise<UserError> {
    const backend = await this.backend();
    const stacks = await this.stackNames();
    const code = "stack/not-selected";
    if (stacks.length === 0) {
      // Someone whose stacks are on another backend would deploy everything a second time.
      return new UserError(`No stack is selected, and the project has none in ${backend.displayUrl}.`, {
        code,
        fix: "Run `purlin stack init dev` to create one, or `purlin login URL` if its stacks are elsewhere.",
      });
    }
    const names = stacks.slice(0, MOST_STACKS_NAMED);
    const fix = `Run \`purlin stack select NAME\`, or pass --stack. The stacks are: ${names.join(", ")}.`;
    return new UserError("No stack is selected.", { code, fix });
  }
}
