// Where a backend keeps what. All but `journals`, `cancels`, `decisions` and the index is Pulumi's own layout.
import { backendSwitch, checkName, isValidName, type Env } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Bucket } from "../stores/bucket.js";
import { ABSENT } from "../stores/model.js";
import type { StackFilter, StackRef } from "./model.js";

/** Pulumi gives self-managed backends this one organization. */
export const ORGANIZATION = "organization";

const META = ".pulumi/meta.yaml";
const STACKS = ".pulumi/stacks/";
const JOURNALS = ".pulumi/journals/";
const CHECKPOINT_NAME = /^(?:([^/]+)\/)?([^/]+)\.json(?:\.gz|\.zst)?$/;

/** Which stacks each stack reads. */
export const REFERENCE_INDEX = ".pulumi/references.json";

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

export interface ListedStack {
  readonly ref: StackRef;
  /** Changes whenever the state does. Absent when a listing cannot tell. */
  readonly stamp: string | undefined;
}

interface ListedCheckpoint {
  readonly project?: string;
  readonly name: string;
  readonly stamp?: string;
}

async function listCheckpoints(bucket: Bucket, folder = ""): Promise<ListedCheckpoint[]> {
  return (await bucket.list(STACKS + folder)).flatMap(({ key, stamp }) => {
    const [, project, name] = CHECKPOINT_NAME.exec(key.slice(STACKS.length)) ?? [];
    return name && isValidName(name) && (!project || isValidName(project)) ? [{ project, name, stamp }] : [];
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
    return (await this.listCheckpointed(project)).map(({ ref }) => ref);
  }

  /** Every stack. One with a journal has no stamp, since its checkpoint is not all of its state. */
  async listWithStamps(): Promise<ListedStack[]> {
    // In this order, since a journal goes only after its checkpoint has been replaced.
    const journals = await this.bucket.list(JOURNALS);
    const stacks = await this.listCheckpointed(undefined);
    const busy = new Set(journals.map(({ key }) => key.slice(JOURNALS.length, key.lastIndexOf("/"))));
    return stacks.map(({ ref, stamp }) => ({ ref, stamp: busy.has(ref.fullName) ? undefined : stamp }));
  }

  private async listCheckpointed(project: string | undefined): Promise<ListedStack[]> {
    const found = await listCheckpoints(this.bucket, project && !this.isLegacy ? `${project}/` : "");
    const stacks = new Map<string, ListedStack>();
    for (const checkpoint of found.filter((stack) => (stack.project === undefined) === this.isLegacy)) {
      const ref = this.ref(checkpoint.project ?? project, checkpoint.name);
      // A change of compression that was interrupted leaves two checkpoints.
      stacks.set(ref.fullName, { ref, stamp: stacks.has(ref.fullName) ? undefined : checkpoint.stamp });
    }
    return [...stacks.keys()].sort().map((fullName) => stacks.get(fullName)!);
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
      journals: JOURNALS + fullName,
    };
  }

  private ref(project: string | undefined, name: string): StackRef {
    const fullName = this.isLegacy ? name : `${ORGANIZATION}/${project}/${name}`;
    return { organization: ORGANIZATION, project, name, fullName };
  }
}
