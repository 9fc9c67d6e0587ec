// The stacks of one name, in every project below a folder.
import { relative } from "node:path";
import { folderOfUrl, mapConcurrently, resolveBackendUrl, type Backend, type Keyring } from "@purlin/state";
import { isUserError, reword, type StateContext } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { stacksReadBy } from "../stacks/readers.js";
import { Workspace, type StackSession } from "../workspace/index.js";
import { projectFoldersIn } from "./projects.js";

export interface Member {
  /** Such as `network/dev`. */
  readonly name: string;
  /** The project's, relative to the group's. */
  readonly folder: string;
  readonly session: StackSession;
  /** Projects may have backends of their own. */
  readonly backendKey: string;
  /** False if only the stack's config file is there. */
  readonly exists: boolean;
}

const PROJECTS_AT_ONCE = 16;

/** What the projects on one backend share. */
interface Shared {
  readonly key: string;
  readonly keyring: Keyring;
  backend?: Promise<Backend>;
}

class MemberWorkspace extends Workspace {
  constructor(
    context: StateContext,
    readonly shared: Shared,
  ) {
    super(context, shared.keyring);
  }

  override backend(): Promise<Backend> {
    return (this.shared.backend ??= super.backend());
  }
}

function workspacesBelow(root: Workspace): MemberWorkspace[] {
  const shared = new Map<string, Shared>();
  const rootUrl = resolveBackendUrl(root.context, root.findProject());
  return projectFoldersIn(root.cwd).map((cwd) => {
    const alone = new Workspace({ ...root.context, cwd });
    const url = resolveBackendUrl(alone.context, alone.project);
    const key = folderOfUrl(url, alone.context) ?? url;
    // A keyring trusts one service with its secrets. The root's also knows where the command's paths start.
    if (!shared.has(key)) shared.set(key, { key, keyring: url === rootUrl ? root.keyring : alone.keyring });
    return new MemberWorkspace(alone.context, shared.get(key)!);
  });
}

function keyOf(backendKey: string, fullName: string): string {
  return JSON.stringify([backendKey, fullName]);
}

async function openMember(root: Workspace, workspace: MemberWorkspace, stackName: string): Promise<Member | undefined> {
  const { project, shared } = workspace;
  const session = await workspace.session(await workspace.parseStackName(stackName));
  const exists = await session.stored.exists();
  const folder = relative(root.cwd, project.dir) || ".";
  if (exists || (await session.openFile()).exists) {
    return { name: `${project.name}/${session.ref.name}`, folder, session, backendKey: shared.key, exists };
  }
  root.context.notice?.(`The project ${project.name} in ${folder} has no stack ${session.ref.name}, and is left out.`);
  return undefined;
}

export class Group {
  readonly #byKey = new Map<string, Member>();

  private constructor(
    readonly stackName: string,
    readonly members: readonly Member[],
  ) {
    for (const member of members) {
      const key = keyOf(member.backendKey, member.session.ref.fullName);
      const other = this.#byKey.get(key);
      if (other) {
        throw new UserError(
          `The projects in ${other.folder} and ${member.folder} both have the stack ${member.session.ref.fullName}.`,
          {
            code: "group/same-stack",
            fix: "Give one of the projects another name, or run this in a folder that holds only one of them.",
          },
        );
      }
      this.#byKey.set(key, member);
    }
  }

  /** Opens the group for the length of `work`. */
  static async use<Result>(
    root: Workspace,
    stackName: string,
    work: (group: Group) => Promise<Result>,
  ): Promise<Result> {
    if (stackName.split("/").length > 2) {
      throw new UserError(`"${stackName}" names the stack of one project.`, {
        code: "group/no-stacks",
        fix: `For all projects, give the name alone: ${stackName.split("/").at(-1)}`,
      });
    }
    const workspaces = workspacesBelow(root);
    try {
      const found = await mapConcurrently(workspaces, (each) => openMember(root, each, stackName), PROJECTS_AT_ONCE);
      const members = found.filter((member) => member !== undefined);
      if (!members.some(({ exists }) => exists)) throw noStacks(root, stackName, workspaces.length);
      return await work(new Group(stackName, members));
    } finally {
      await Promise.all(workspaces.map((workspace) => workspace.close()));
    }
  }

  /** The member that has this full name on the backend of `near`. */
  find(near: Member, fullName: string): Member | undefined {
    return this.#byKey.get(keyOf(near.backendKey, fullName));
  }

  /** The other members that its state refers to. With `mustKnow`, a state that cannot be read is an error. */
  async savedSourcesOf(member: Member, mustKnow = false): Promise<Member[]> {
    const { session } = member;
    try {
      const read = await stacksReadBy(session.workspace, session.ref, (await session.read()).sealed().resources);
      return read.flatMap(({ fullName }) => this.find(member, fullName) ?? []).filter((source) => source !== member);
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (!mustKnow) return [];
      throw reword(error, `It is not known which stacks ${member.name} reads. ${error.problem}`, {
        fix: "Mend its state, or pass --ignore-readers to destroy the others anyway.",
      });
    }
  }
}

function noStacks({ cwd }: Workspace, stackName: string, projects: number): UserError {
  if (projects === 0) {
    return new UserError(`There is no Pulumi.yaml in ${cwd} or below it.`, {
      code: "group/no-stacks",
      fix: "Run this in a folder that holds the projects.",
    });
  }
  return new UserError(`No project in ${cwd} or below it has a stack named '${stackName}'.`, {
    code: "stack/not-found",
    fix: `Run \`purlin stack init ${stackName}\` in each project's folder. \`purlin stack ls --all\` lists the stacks.`,
  });
}
