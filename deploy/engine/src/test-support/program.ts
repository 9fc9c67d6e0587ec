import { Callbacks, type RegisterResourceRequestInit } from "@purlin/protocol/messages";
import { implement, serve, type RpcServer } from "@purlin/protocol/rpc";
import { UNKNOWN, UNKNOWN_TEXT, type PropertyMap } from "@purlin/protocol/values";
import { decode, encode, type MessageType } from "@purlin/protocol/wire";
import type { ProgramContext, ProgramRunner } from "../options.js";

export const ITEM = "lab:index:Item";
export const GROUP = "my:index:Group";

export interface Handle {
  urn: string;
  id: string;
  outputs: PropertyMap;
  result: string;
  /** As the `provider` option wants it. */
  reference: string;
}

export type Options = Omit<RegisterResourceRequestInit, "parent"> & {
  parent?: Handle;
  dependsOn?: Handle[];
  /** Inputs that are the IDs of other resources. */
  from?: Record<string, Handle>;
};

export type TestProgram = (program: Sdk) => unknown;

/** The least that a program needs, speaking the protocol directly. */
export class Sdk {
  stack!: Handle;
  exports?: PropertyMap;
  /** Runs when the program has said that it is done. Nothing waits for it. */
  onWayOut?: () => Promise<unknown>;
  readonly #callbacks: ((request: Uint8Array) => Promise<Uint8Array>)[] = [];
  #server: Promise<RpcServer> | undefined;

  constructor(readonly context: ProgramContext) {}

  get monitor() {
    return this.context.monitor;
  }

  async register(name: string, inputs: PropertyMap, { parent, dependsOn = [], from = {}, ...request }: Options) {
    const sources = Object.entries(from);
    const answer = await this.monitor.registerResource({
      name,
      parent: (parent ?? this.stack)?.urn,
      object: { ...inputs, ...Object.fromEntries(sources.map(([key, { id }]) => [key, id || UNKNOWN])) },
      dependencies: [...dependsOn, ...Object.values(from)].map(({ urn }) => urn),
      propertyDependencies: { key: {}, ...Object.fromEntries(sources.map(([key, { urn }]) => [key, { urns: [urn] }])) },
      acceptSecrets: true,
      acceptResources: true,
      supportsPartialValues: true,
      supportsResultReporting: true,
      ...request,
    });
    const { urn, id, object, result } = answer;
    return { ...answer, urn, id, result, outputs: object, reference: `${urn}::${id || UNKNOWN_TEXT}` };
  }

  item(name: string, inputs: PropertyMap = {}, options: Options = {}) {
    return this.register(name, inputs, { type: ITEM, custom: true, ...options });
  }

  group(name: string, options: Options = {}, inputs: PropertyMap = {}) {
    return this.register(name, inputs, { type: GROUP, ...options });
  }

  provider(name: string, inputs: PropertyMap = {}, options: Options = {}) {
    return this.register(name, inputs, { type: "pulumi:providers:lab", custom: true, ...options });
  }

  read(name: string, id: string, type = ITEM, properties: PropertyMap = {}, provider?: string) {
    const parent = this.stack.urn;
    return this.monitor.readResource({ type, name, id, properties, provider, parent, acceptSecrets: true });
  }

  async callback<Read, Init>(
    requestType: MessageType<Read>,
    responseType: MessageType<unknown, Init>,
    answer: (request: Read) => Init | Promise<Init>,
  ) {
    const token =
      this.#callbacks.push(async (bytes) => encode(responseType, await answer(decode(requestType, bytes)))) - 1;
    this.#server ??= serve(
      implement(Callbacks, {
        invoke: async (call) => ({ response: await this.#callbacks[Number(call.token)](call.request) }),
      }),
    );
    return { target: (await this.#server).address, token: String(token) };
  }

  async close() {
    await (await this.#server)?.close();
  }
}

export function runnerOf(program: TestProgram): ProgramRunner {
  return async (context) => {
    const sdk = new Sdk(context);
    try {
      sdk.stack = await sdk.register("proj-dev", {}, { type: "pulumi:pulumi:Stack" });
      await program(sdk);
      await context.monitor.registerResourceOutputs({ urn: sdk.stack.urn, outputs: sdk.exports });
      await context.monitor.signalAndWaitForShutdown({});
      sdk.onWayOut?.().catch(() => {});
      return { ok: true };
    } catch (error) {
      return { ok: false, message: (error as Error).message };
    } finally {
      await sdk.close();
    }
  };
}
