// The server through which a run's program and plugins reach it. It can listen before the run begins.
import { existsSync } from "node:fs";
import { Engine, ResourceMonitor, ResourceStatus } from "@purlin/protocol/messages";
import { implement, serve, socketPathOf, type Client, type Handlers, type RpcServer } from "@purlin/protocol/rpc";
import { Spares } from "../providers/spares.js";
import { ViewChannels } from "../views/channels.js";

type EngineClient = Client<typeof Engine>;

/** A plugin may log as it starts. That call waits for the run. */
function forwardingTo(engine: Promise<EngineClient>): Handlers<typeof Engine> {
  const forward = (name: keyof EngineClient) => async (request: never) => (await engine)[name](request);
  return Object.fromEntries(Object.keys(Engine).map((name) => [name, forward(name as keyof EngineClient)]));
}

export class Endpoint {
  readonly address: string;
  readonly views: ViewChannels;
  readonly spares: Spares;

  private constructor(
    private readonly server: RpcServer,
    private readonly passEngineCalls: (engine: EngineClient) => void,
  ) {
    this.address = server.address;
    this.views = new ViewChannels(server.address);
    this.spares = new Spares({ address: this.address, views: this.views });
  }

  static async open(): Promise<Endpoint> {
    let passEngineCalls!: (engine: EngineClient) => void;
    const engine = new Promise<EngineClient>((resolve) => (passEngineCalls = resolve));
    return new Endpoint(await serve(implement(Engine, forwardingTo(engine))), passEngineCalls);
  }

  /** A cleaner of temporary files can take the socket of one that waits. */
  get isReachable(): boolean {
    const socket = socketPathOf(this.address);
    return socket === undefined || existsSync(socket);
  }

  answerWith(monitor: Handlers<typeof ResourceMonitor>, engine: EngineClient): void {
    this.server.add(implement(ResourceMonitor, monitor));
    this.server.add(implement(ResourceStatus, { publishViewSteps: (request) => this.views.publish(request) }));
    this.passEngineCalls(engine);
  }

  async close(): Promise<void> {
    await this.spares.close();
    await this.server.close();
  }
}
