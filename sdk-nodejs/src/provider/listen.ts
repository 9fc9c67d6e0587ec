// The process of a provider plugin.
import { ResourceProvider } from "@purlin/protocol/messages";
import { implement, servePlugin, type Handlers } from "@purlin/protocol/rpc";

const SERVING = Symbol.for("purlin.provider.serving");
const PARENT_CHECK_MS = 1000;

type ProviderHandlers = Handlers<typeof ResourceProvider>;

let adapt = (handlers: ProviderHandlers): ProviderHandlers => handlers;

/** Lets the package that carries a provider add to its answers, however its entry starts the server. */
export function adaptHandlers(adapter: typeof adapt): void {
  adapt = adapter;
}

/** The engine may put logging and tracing flags around its address. */
export function engineAddressIn(args: readonly string[]): string | undefined {
  return args.find((arg, index) => !arg.startsWith("-") && args[index - 1] !== "--tracing");
}

export function isListening(): boolean {
  return SERVING in globalThis;
}

/** The Pulumi CLI leaves its plugins running when it is killed. */
function endWithParent(): void {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.exit(1), PARENT_CHECK_MS).unref();
}

/** Serves, and prints where for the engine. Only the first call in a process does anything. */
export async function listen(handlers: ProviderHandlers): Promise<void> {
  if (isListening()) return;
  Object.defineProperty(globalThis, SERVING, { value: true });
  const engineAddress = engineAddressIn(process.argv.slice(2));
  // A provider that was started by hand, to be attached to, has no engine among its arguments.
  if (engineAddress) endWithParent();
  process.stdout.write(`${await servePlugin(implement(ResourceProvider, adapt(handlers)), engineAddress)}\n`);
}
