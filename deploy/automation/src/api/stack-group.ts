import { resolve } from "node:path";
import { createStyle, PulumiEventConverter, statusCounts } from "@purlin/display";
import type { OpMap, PulumiEvent as EngineEvent, StackStatus } from "@purlin/display";
import { changeGroup, Group, GroupText, previewGroup, stackNodes } from "../group/index.js";
import type { GroupOptions, GroupResult, StackRun } from "../group/index.js";
import type { StackNode } from "../group/stack-node.js";
import { expectNoChanges } from "../operations/index.js";
import { removeStack } from "../stacks/manage.js";
import { plainOutputs } from "../stacks/outputs.js";
import { checkOptions, checkStackName } from "./checks.js";
import { toOutputMap } from "./conversions.js";
import { CommandError, toApiError, unsupported, type CommandResult } from "./errors.js";
import { takeNotices, withWorkspace, type WorkspacePlace } from "./open.js";
import type { DestroyOptions, PreviewOptions, RefreshOptions, UpOptions } from "./options.js";
import type { OutputMap } from "./results.js";
import { displayOptions, Transcript } from "./transcript.js";

export interface StackGroupArgs {
  /** The name that the stacks share. */
  stackName: string;
  /** The folder that holds the projects. */
  workDir: string;
  envVars?: { [key: string]: string };
  pulumiHome?: string;
}

const FOR_ONE_STACK = [
  "target",
  "targetDependents",
  "exclude",
  "excludeDependents",
  "replace",
  "plan",
  "program",
  "configFile",
  "importFile",
] as const;

/** The options of a single stack's operation, less those that only make sense for one stack. */
export type StackGroupOptions<Options> = Omit<Options, (typeof FOR_ONE_STACK)[number] | "onEvent"> & {
  /** The most stacks at work at once. 16 by default. */
  parallelStacks?: number;
  /** `stack` is a name such as `network/dev`. */
  onEvent?: (event: EngineEvent, stack: string) => void;
};

export interface GroupedStack {
  /** Such as `network/dev`. */
  name: string;
  /** The project's folder, relative to `workDir`. */
  folder: string;
  status: StackStatus;
  /** Why it did not succeed. */
  reason?: string;
  /** The names of the stacks of the group that it reads. */
  reads: string[];
  changeSummary: OpMap;
  /** After an update that succeeded. */
  outputs?: OutputMap;
}

export interface StackGroupResult {
  stdout: string;
  stderr: string;
  /** Each after those that it had to wait for. */
  stacks: GroupedStack[];
}

/** Some stacks of a group did not succeed. The others have finished. */
export class StackGroupError extends CommandError {
  override name = "StackGroupError";

  /** @internal */
  constructor(
    message: string,
    output: Omit<CommandResult, "code">,
    readonly stacks: GroupedStack[],
  ) {
    super(message, output);
  }
}

type AnyOptions = StackGroupOptions<UpOptions & RefreshOptions & DestroyOptions>;
type Kind = "update" | "refresh" | "destroy";

function describe({ member, name, status, reason, reads, result }: StackRun, hasOutputs: boolean): GroupedStack {
  const outputs =
    hasOutputs && result && status === "succeeded" ? toOutputMap(plainOutputs(result.outputs, true)) : undefined;
  return {
    name,
    folder: member.folder,
    status,
    reason,
    reads: [...reads],
    changeSummary: result?.changes ?? {},
    outputs,
  };
}

function showing(options: AnyOptions, transcript: Transcript): GroupOptions["show"] {
  const display = displayOptions(options);
  const style = createStyle(options.color === "always");
  return (run) => {
    const text = new GroupText(run, {
      ...display,
      style,
      inBlocks: run.dryRun,
      write: (more) => transcript.print(more),
    });
    return {
      finish: (stack) => text.finish(stack),
      close: (result) => text.close(result),
      start(member, record) {
        const render = text.start(member, record);
        const tell = (event: EngineEvent): void =>
          transcript.call(() => options.onEvent?.(event, member.name), undefined);
        const converter = options.onEvent && new PulumiEventConverter(record.run, display, tell);
        return (event) => {
          render(event);
          converter?.onEvent(event);
        };
      },
    };
  };
}

function groupOptions(kind: Kind, options: AnyOptions, workDir: string, transcript: Transcript): GroupOptions {
  const { parallel, continueOnError, refresh, runProgram, excludeProtected, clearPendingCreates } = options;
  const { ignoreReaders, acceptMoves, message, signal, userAgent, parallelStacks } = options;
  const absolute = (paths: string[] | undefined): string[] | undefined => paths?.map((path) => resolve(workDir, path));
  return {
    parallelStacks,
    show: showing(options, transcript),
    each: {
      kind,
      parallel,
      continueOnError,
      refresh,
      runProgram,
      excludeProtected,
      clearPendingCreates,
      ignoreReaders,
      acceptMoves,
      message,
      signal,
      metadata: { "exec.kind": "auto.local", ...(userAgent && { "exec.agent": userAgent }) },
      policyPacks: absolute(options.policyPacks),
      policyPackConfigs: absolute(options.policyPackConfigs),
    },
  };
}

/** The stacks of one name in every project below a folder: what `--all` acts on. */
export class StackGroup {
  readonly #stackName: string;
  readonly #place: WorkspacePlace;

  constructor({ stackName, workDir, envVars = {}, pulumiHome }: StackGroupArgs) {
    checkStackName(stackName);
    if (typeof workDir !== "string" || workDir === "") throw new CommandError("A `workDir` is required.");
    this.#stackName = stackName;
    this.#place = { workDir: resolve(workDir), envVars, pulumiHome };
  }

  preview(options: StackGroupOptions<PreviewOptions> = {}): Promise<StackGroupResult> {
    return this.#operate("update", true, options);
  }

  up(options: StackGroupOptions<UpOptions> = {}): Promise<StackGroupResult> {
    return this.#operate("update", false, options);
  }

  refresh(options: StackGroupOptions<RefreshOptions> = {}): Promise<StackGroupResult> {
    return this.#operate("refresh", options.previewOnly === true, options);
  }

  destroy(options: StackGroupOptions<DestroyOptions> = {}): Promise<StackGroupResult> {
    return this.#operate("destroy", options.previewOnly === true, options);
  }

  /** Which stacks each one reads, from a preview of the programs. */
  graph({ signal }: { signal?: AbortSignal } = {}): Promise<StackNode[]> {
    return this.#use((group) => stackNodes(group, { signal }));
  }

  #use<Result>(work: (group: Group) => Promise<Result>): Promise<Result> {
    return withWorkspace(this.#place, (root) => Group.use(root, this.#stackName, work));
  }

  async #operate(kind: Kind, dryRun: boolean, options: AnyOptions): Promise<StackGroupResult> {
    checkOptions(options);
    const single = FOR_ONE_STACK.find((name) => Reflect.get(options, name));
    if (single) throw unsupported(`the option \`${single}\` on a group`, "It is for one stack.");
    const transcript = new Transcript({ onOutput: options.onOutput, onError: options.onError });
    const request = groupOptions(kind, options, this.#place.workDir, transcript);
    const run = async (group: Group): Promise<GroupResult> => {
      const result = await (dryRun
        ? previewGroup(group, request)
        : changeGroup(group, { ...request, skipPreview: true }));
      const done = result.stacks.filter(({ status, member }) => status === "succeeded" && member.exists);
      if (kind === "destroy" && options.remove && !dryRun)
        for (const { member } of done) await removeStack(member.session);
      if (options.expectNoChanges && done.length === result.stacks.length)
        for (const stack of done) expectNoChanges(stack.result!);
      return result;
    };
    const result = await this.#use((group) =>
      run(group).catch((error: unknown) => Promise.reject(toApiError(error, transcript))),
    );
    transcript.remark(takeNotices(this.#place));
    transcript.throwCallbackError();

    const stacks = result.stacks.map((stack) => describe(stack, kind === "update" && !dryRun));
    const reasons = stacks
      .filter(({ status }) => status !== "succeeded")
      .map(({ name, status, reason }) => `${name}: ${reason ?? status}`);
    if (reasons.length > 0)
      throw new StackGroupError([`Stacks: ${statusCounts(result)}.`, ...reasons].join("\n"), transcript, stacks);
    return { stdout: transcript.stdout, stderr: transcript.stderr, stacks };
  }
}
