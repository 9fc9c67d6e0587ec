import type { DeploymentOptions } from "../options.js";
import type { PackageSource } from "../providers/settings.js";
import type { Endpoint } from "./endpoint.js";

const openEndpoint = async (): Promise<Endpoint> => (await import("./endpoint.js")).Endpoint.open();

/** What the dry runs that are given this get ready for the first real run that is. */
export class HeadStart {
  #endpoint: Promise<Endpoint> | undefined;
  #isOver = false;

  /** Starts a provider that the real run will want. A failure is left for that run to meet by itself. */
  addProvider(source: PackageSource, options: DeploymentOptions): void {
    if (this.#isOver) return;
    this.#endpoint ??= openEndpoint();
    this.#endpoint.then(({ spares }) => spares.add(source, options)).catch(() => {});
  }

  /** Whoever takes it closes it. */
  async take(): Promise<Endpoint | undefined> {
    const endpoint = await this.#end();
    if (endpoint?.isReachable) return endpoint;
    await endpoint?.close();
    return undefined;
  }

  async discard(): Promise<void> {
    await (await this.#end())?.close();
  }

  async #end(): Promise<Endpoint | undefined> {
    const endpoint = this.#endpoint;
    this.#endpoint = undefined;
    this.#isOver = true;
    return endpoint?.catch(() => undefined);
  }
}
