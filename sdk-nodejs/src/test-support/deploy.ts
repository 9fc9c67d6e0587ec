import { ResourceMonitor, Engine } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { createUrn, parseUrn } from "@purlin/protocol/urn";
import { describeError, runProgram } from "../host/index.js";
import * as purlin from "../index.js";

export class Item extends purlin.CustomResource {
  declare readonly value: purlin.Output<any>;
  declare readonly computed: purlin.Output<string>;

  constructor(name: string, args: purlin.Inputs = {}, opts?: purlin.CustomResourceOptions) {
    super("lab:index:Item", name, { value: undefined, computed: undefined, ...args }, opts);
  }
}

export class Lab extends purlin.ProviderResource {
  constructor(name: string, args: purlin.Inputs = {}, opts?: purlin.ResourceOptions) {
    super("lab", name, args, opts);
  }
}

export class Group extends purlin.ComponentResource {
  constructor(name: string, opts?: purlin.ComponentResourceOptions, args: purlin.Inputs = {}) {
    super("test:index:Group", name, args, opts);
  }
}

export const urn = (name: string, type = "lab:index:Item") => `urn:pulumi:dev::proj::${type}::${name}`;

/** Runs a program against a monitor that echoes inputs, and returns what the monitor was told. */
export async function deploy(program: () => unknown, { monitor = {}, ...settings }: Record<string, any> = {}) {
  const requests: Record<string, any> = {};
  const recorded: Record<string, any> = {};
  const invokes: any[] = [];
  const logs: any[] = [];
  const urnFor = ({ parent, type, name }) => createUrn("dev", "proj", parseUrn(parent), type, name);
  const echo = (request) => {
    requests[request.name] = request;
    if (settings.dryRun || !request.custom) return { urn: urnFor(request), object: request.object };
    const object = { ...request.object, computed: `${request.name}-computed` };
    return { urn: urnFor(request), id: `${request.name}-id`, object };
  };
  const handlers = {
    supportsFeature: ({ id }) => ({ hasSupport: id !== "purlinSecrecy" }),
    getDeploymentInfo: () => ({ supportedFeatures: ["invokeDependsOn"] }),
    readResource: (request) => {
      requests[request.name] = request;
      return { urn: urnFor(request), properties: { value: `read ${request.id}` } };
    },
    registerResourceOutputs: (request) => void (recorded[request.urn.split("::").at(-1)] = request.outputs),
    invoke: (request) => {
      invokes.push(request);
      return { return: request.args };
    },
    ...monitor,
    registerResource: (request) => (monitor.registerResource ?? echo)(request, echo),
  };
  const outcome = await runProgram(
    {
      project: "proj",
      stack: "dev",
      dryRun: false,
      monitor: localClient(ResourceMonitor, handlers),
      engine: localClient(Engine, { log: (entry) => void logs.push(entry) }),
      ...settings,
    },
    program,
  );
  const errors = outcome.errors.map(describeError);
  return { succeeded: outcome.succeeded, errors, requests, recorded, outputs: recorded["proj-dev"], invokes, logs };
}
