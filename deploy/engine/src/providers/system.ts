// Keeps what the `system` provider derives from a value hidden, when that value turns out to be secret only later.
import { containsSecret, type PropertyMap } from "@purlin/protocol/values";
import type { Tracer } from "../secrets/tracer.js";
import { Provider, type Found } from "./provider.js";

export const SYSTEM_PACKAGE = "system";

const FILE = "system:index:File";

const isSecretIn = (inputs: PropertyMap | undefined, key: string): boolean => containsSecret(inputs?.[key] ?? null);

export class SystemProvider extends Provider {
  readonly #tracer: Tracer;

  constructor(...given: ConstructorParameters<typeof Provider>) {
    super(...given);
    const [, , , reporter] = given;
    this.#tracer = reporter.tracer;
  }

  /** Only the engine can tell that a file holds a secret of the stack. Told so, the provider hides the file's hash. */
  override async read(...[state, known]: Parameters<Provider["read"]>): Promise<Found | undefined> {
    const found = await super.read(state, known);
    if (!found?.inputs || state.type !== FILE || isSecretIn(known.inputs, "content")) return found;
    const { inputs } = this.#tracer.markSaved({ ...state, inputs: found.inputs, outputs: found.outputs });
    return isSecretIn(inputs, "content") ? super.read(state, { ...known, inputs }) : found;
  }
}
