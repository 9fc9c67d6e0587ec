import { randomBytes } from "node:crypto";
import type * as Api from "@purlin/sdk-nodejs/provider/resource-definition";
import { runCommand, type CommandSettings, type Printed } from "./run-command.js";
import type { Surroundings } from "./surroundings.js";

interface Inputs extends CommandSettings {
  create?: string;
  update?: string;
  delete?: string;
  triggers?: unknown[];
}

export class CommandResource implements Api.ResourceDefinition<Inputs, Printed> {
  /** The other way round, the old `delete` would undo what the new `create` has just done. */
  readonly deleteBeforeReplace = true;

  constructor(private readonly surroundings: Surroundings) {}

  check({ inputs }: Api.CheckRequest<Inputs>): Api.Checked<Inputs> {
    const failures = [];
    if (inputs.create === undefined && inputs.update === undefined && inputs.delete === undefined) {
      failures.push({ property: "create", reason: "Give at least one of create, update and delete." });
    }
    if (inputs.interpreter && !inputs.interpreter[0]) {
      failures.push({ property: "interpreter", reason: 'interpreter must name a program, as in ["bash", "-c"].' });
    }
    return { failures };
  }

  async create(request: Api.CreateRequest<Inputs>): Promise<Api.Created<Printed>> {
    return { id: randomBytes(8).toString("hex"), ...(await this.#run(request.inputs.create, request)) };
  }

  async update(request: Api.UpdateRequest<Inputs, Printed>): Promise<Api.Updated<Printed> | undefined> {
    const { inputs, changed } = request;
    if (changed.every((name) => name === "delete")) return undefined;
    return this.#run(inputs.update ?? inputs.create, request);
  }

  async delete(request: Api.DeleteRequest<Inputs, Printed>): Promise<void> {
    await this.#run(request.inputs.delete, request);
  }

  async #run(script: string | undefined, request: Api.CreateRequest<Inputs>): Promise<Api.Updated<Printed>> {
    if (script === undefined) return { outputs: { stdout: "", stderr: "" } };
    const outputs = await runCommand(
      { ...request.inputs, script, timeoutSeconds: request.timeoutSeconds },
      this.surroundings,
    );
    return { outputs, secretOutputs: request.secretInputs.size > 0 ? ["stdout", "stderr"] : [] };
  }
}
