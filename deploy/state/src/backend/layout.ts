// Where a backend keeps what. All but `journals`, `cancels` and `decisions` is Pulumi's own layout.
import { backendSwitch, checkName, isValidName, type Env } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Bucket } from "../stores/bucket.js";
import { ABSENT } from "../stores/model.js";
import type { StackFilter, StackRef } from "./model.js";

/** Pulumi gives self-managed backends this one organization. */
export const ORGANIZATION = "organization";

const META = ".pulumi/meta.yaml";
const STACKS = ".pulumi/stacks/";
const CHECKPOINT_NAME = /^(?:([^/]+)\/)?([^/]+)\.json(?:\.gz|\.zst)?$/;

/** Where it is recorded whether a change to two stacks, or the write of a checkpoint, took effect. */
export function decisionKey(transactionId: string): string {
  return `.pulumi/decisions/${transactionId}.json`;
}

/** The folders have no slash at the end. */
export interface StackKeys {
  /** Without the suffix of its compression. */
  readonly checkpoint: string;
  readonly tags: string;
  readonly history: string;
  readonly backups: string;
  readonly locks: string;
  readonly cancels: string;
  readonly journals: string;
}

async function listCheckpoints(bucket: Bucket, folder = ""): Promise<{ project?: string; name: string }[]> {
  return (await bucket.list(STACKS + folder)).flatMap(({ key }) => {
    const [, project, name] = CHECKPOINT_NAME.exec(key.slice(STACKS.length)) ?? [];
    return name && isValidName(name) && (!project || isValidName(project)) ? [{ project, name }] : [];
  });
}

function invalidName(problem: string, fix: string): UserError {
  return new UserError(problem, { code: "stack/invalid-name", fix });
}

export class Layout {
  private constructor(
    private readonly bucket: Bucket,
    /** Stacks are not filed under their projects. */
    readonly isLegacy: boolean,
    private isRecorded: boolean,
  ) {}

  static async detect(bucket: Bucket, env: Env): Promise<Layout> {
    const meta = await bucket.get(META);
    if (!meta) {
      const hasLegacyStacks = (await listCheckpoints(bucket)).some(({ project }) => !project);
      return new Layout(bucket, hasLegacyStacks || backendSwitch(env, "LEGACY_LAYOUT"), false);
    }
    const version = /\bversion"?\s*:\s*(\d+)/.exec(meta.bytes.toString())?.[1];
    if (version === "0" || version === "1") return new Layout(bucket, version === "0", true);
    const at = { file: bucket.address(META) };
    if (version) throw new UserError(`The layout version ${version} is not known.`, { code: "state/unsupported", at });
    const fix = "It holds the line `version: 1` when stacks are in folders named for their projects.";
    throw new UserError("The file has no layout version.", { code: "state/damaged", at, fix });
  }

  /** Called before a stack is made, so that merely reading never writes. */
  async record(): Promise<void> {
    if (!this.isRecorded && !this.isLegacy) await this.bucket.put(META, Buffer.from("version: 1\n"), ABSENT);
    this.isRecorded = true;
  }

  parse(text: string, currentProject: string | undefined): StackRef {
    const parts = text.split("/");
    if (parts.length > 3) {
      throw invalidName(`${JSON.stringify(text)} has too many parts.`, "Write STACK or organization/PROJECT/STACK.");
    }
    const name = checkName("stack", parts.at(-1)!);
    const project = parts.length === 3 ? checkName("project", parts[1]!) : currentProject;
    if (parts.length > 1 && parts[0] !== ORGANIZATION) {
      const meant = `organization/${parts.at(-2)}/${name}`;
      throw invalidName(`On this backend, a full stack name starts with "organization".`, `Did you mean "${meant}"?`);
    }
    if (project === undefined && !this.isLegacy) {
      const fix = `Run this in the project's folder, or write organization/PROJECT/${name}.`;
      throw invalidName(`There is no Pulumi.yaml here to say which project's stack "${name}" is meant.`, fix);
    }
    return this.ref(project, name);
  }

  async list({ organization = ORGANIZATION, project }: StackFilter = {}): Promise<StackRef[]> {
    if (organization !== ORGANIZATION) {
      throw invalidName(`This backend has no organization "${organization}".`, `Its only one is "${ORGANIZATION}".`);
    }
    const found = await listCheckpoints(this.bucket, project && !this.isLegacy ? `${project}/` : "");
    const inLayout = found.filter((stack) => (stack.project === undefined) === this.isLegacy);
    const refs = inLayout.map((stack) => this.ref(stack.project ?? project, stack.name));
    const unique = new Map(refs.map((ref) => [ref.fullName, ref]));
    return [...unique.keys()].sort().map((fullName) => unique.get(fullName)!);
  }

  keysOf({ project, name, fullName }: StackRef): StackKeys {
    const path = this.isLegacy ? name : `${project}/${name}`;
    return {
      checkpoint: `${STACKS}${path}.json`,
      tags: `${STACKS}${path}.pulumi-tags`,
      history: `.pulumi/history/${path}`,
      backups: `.pulumi/backups/${path}`,
      locks: `.pulumi/locks/${fullName}`,
      cancels: `.pulumi/cancels/${fullName}`,
      journals: `.pulumi/journals/${fullName}`,
    };
  }

  private ref(project: string | undefined, name: string): StackRef {
    const fullName = this.isLegacy ? name : `${ORGANIZATION}/${project}/${name}`;
    return { organization: ORGANIZATION, project, name, fullName };
  }
}
