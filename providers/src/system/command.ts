import { randomBytes } from "node:crypto";
import { isAbsolute, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { PartialFailure } from "@purlin/sdk-nodejs/provider/hosting";
import type * as Api from "@purlin/sdk-nodejs/provider/hosting";
import { UserError } from "../error-codes.js";
import { canHideScript, commandLine } from "./command-line.js";
import { abandonsItsWork, unclearEdit } from "./command-edits.js";
import type { Origins } from "./origins.js";
import { runCommand, type CommandResult, type Printed } from "./run-command.js";
import type { CommandInputs as Inputs, StandingCommands } from "./standing-commands.js";
import type { Origin, Surroundings } from "./surroundings.js";

const SCRIPTS = ["create", "update", "delete"] as const;
type Script = (typeof SCRIPTS)[number];

/** What is left out keeps its saved value. */
interface Outputs extends Partial<Printed> {
  __origin?: Origin;
}

type Request = Api.CreateRequest<Inputs>;

const NOTHING_PRINTED: Printed = { stdout: "", stderr: "" };
const SEEN_BY_ALL = "would be among the process's arguments, which every user of the machine can read";
const WAYS_ON = "Pass it in environment or stdin, or wrap the text in unsecret() if it may be seen.";

/** Anything that a command prints may have been worked out from a secret input. */
function result(outputs: Outputs, { secretInputs }: Request): Api.Updated<Outputs> {
  return { outputs, secretOutputs: secretInputs.size > 0 ? ["stdout", "stderr"] : [] };
}

function folderIsGone(saved: Origin | undefined): UserError {
  return new UserError(`The command ran in the project's folder ${saved?.inProject}, which is gone.`, {
    code: "system/no-dir",
    fix: "Put that folder back, or run `purlin refresh` to have the command run in the program's folder from now on.",
  });
}

export class CommandResource implements Api.ResourceDefinition<Inputs, Outputs> {
  /** The other way round, the old `delete` would undo what the new `create` has just done. */
  readonly deleteBeforeReplace = true;
  readonly updatesForSecrecy = true;

  constructor(
    private readonly origins: Origins,
    private readonly standing: StandingCommands,
    private readonly env: Surroundings["env"],
  ) {}

  check({ urn, inputs, previousInputs, secretInputs }: Api.CheckRequest<Inputs>): Api.Checked<Inputs> {
    this.standing.declare(urn);
    const failures = [];
    if (SCRIPTS.every((script) => inputs[script] === undefined)) {
      failures.push({ property: "create", reason: "Give at least one of create, update and delete." });
    }
    if (inputs.interpreter && !inputs.interpreter[0]) {
      failures.push({ property: "interpreter", reason: 'interpreter must name a program, as in ["bash", "-c"].' });
    }
    // A text that is marked only after it has run is not run again.
    if (isDeepStrictEqual(inputs, previousInputs)) return { failures };
    const inArguments = canHideScript(inputs.interpreter) ? ["interpreter"] : ["interpreter", ...SCRIPTS];
    for (const property of inArguments.filter((name) => secretInputs.has(name))) {
      failures.push({ property, reason: `A secret in ${property} ${SEEN_BY_ALL}. ${WAYS_ON}` });
    }
    return { failures };
  }

  /** An update with nothing changed runs nothing, and saves the output again as a secret. */
  diff(request: Api.DiffRequest<Inputs, Outputs>): Partial<Api.Changes> {
    const { urn, name, inputs, previous, changed, replace, secretInputs, savedSecrets, log } = request;
    const origin = this.origins.ofCommand(previous.outputs.__origin);
    if (origin) this.standing.noteKept({ urn, name, inputs, origin });
    // Only the update refuses, since the engine may yet have a reason of its own to replace the command.
    if (replace.length === 0 && abandonsItsWork(previous.inputs, inputs)) {
      const { message, fix } = unclearEdit();
      log.warn(`${message} An update will stop here. ${fix}`);
    }
    const isExposed = secretInputs.size > 0 && !savedSecrets?.has("stdout");
    return isExposed && changed.length === 0 ? { changed: [...secretInputs], replace: [] } : {};
  }

  async create(request: Request): Promise<Api.Created<Outputs>> {
    const id = randomBytes(8).toString("hex");
    const { urn, name, inputs } = request;
    const origin = this.origins.current();
    const applied = await this.#apply("create", request, id, origin);
    this.standing.noteCreated({ urn, name, inputs, origin });
    return { id, ...applied };
  }

  read({ previous }: Api.ReadRequest<Inputs, Outputs>): Api.Found<Inputs, Outputs> {
    if (previous?.outputs.stdout === undefined) {
      throw new UserError("A command cannot be imported or looked up by its ID.", { code: "system/not-importable" });
    }
    const saved = previous.outputs.__origin;
    return { outputs: { __origin: this.origins.ofUndoing(saved) ?? this.origins.current() } };
  }

  async update(request: Api.UpdateRequest<Inputs, Outputs>): Promise<Api.Updated<Outputs>> {
    const { id, inputs, changed, previous } = request;
    const saved = previous.outputs.__origin;
    if (changed.every((name) => name === "delete")) {
      return result({ __origin: saved ?? this.origins.ofCommand(saved) }, request);
    }
    if (abandonsItsWork(previous.inputs, inputs)) throw unclearEdit();
    const origin = inputs.dir === previous.inputs.dir ? this.origins.ofCommand(saved) : this.origins.current();
    const script = inputs.update === undefined ? "create" : "update";
    return this.#apply(script, request, id, this.#usable(origin, inputs, saved));
  }

  async delete(request: Api.DeleteRequest<Inputs, Outputs>): Promise<void> {
    const { urn, name, inputs, outputs, log } = request;
    if (inputs.delete === undefined) return;
    const origin = this.#usable(this.origins.ofUndoing(outputs.__origin), inputs, outputs.__origin);
    const heir = this.standing.release({ urn, name, inputs, origin });
    if (heir)
      log.warn(`Its \`delete\` was not run, because it would undo the command ${heir.name}, which has the same.`);
    else await this.#run("delete", request, origin);
  }

  #usable(origin: Origin | undefined, { dir = "." }: Inputs, saved: Origin | undefined): Origin {
    if (!origin && !isAbsolute(dir)) throw folderIsGone(saved);
    return origin ?? this.origins.current();
  }

  async #apply(script: Script, request: Request, id: string, origin: Origin): Promise<Api.Updated<Outputs>> {
    const ran = await this.#run(script, request, origin);
    if ("printed" in ran) return result({ ...ran.printed, __origin: origin }, request);
    // It has done its work, so it is saved, and `delete` will undo that.
    const outputs = { ...NOTHING_PRINTED, __origin: origin };
    throw new PartialFailure(`The command succeeded, but what it printed cannot be saved. ${ran.flaw}`, {
      id,
      outputs,
    });
  }

  async #run(script: Script, request: Request, origin: Origin): Promise<CommandResult> {
    const { inputs, secretInputs, signal, mask = String } = request;
    const text = inputs[script];
    if (text === undefined) return { printed: NOTHING_PRINTED };
    return runCommand({
      line: commandLine(text, secretInputs.has(script), inputs.interpreter),
      cwd: resolve(origin.folder, inputs.dir ?? "."),
      env: { ...this.env, ...inputs.environment },
      stdin: inputs.stdin,
      needsOutput: script !== "delete",
      signal,
      mask,
    });
  }
}
