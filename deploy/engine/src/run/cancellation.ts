import type { DeploymentOptions } from "../options.js";
import type { Launcher } from "../providers/launcher.js";
import type { Control } from "./control.js";
import type { Reporter } from "./reporter.js";

/** GitHub Actions sends SIGKILL 2.5 seconds after its second signal, and the state must be saved by then. */
const DEFAULT_KILL_WAIT_MS = 2000;

/**
 * After `signal`, calls in flight finish. After `killSignal`, their providers are asked to cancel them, and what is
 * not answered shortly stays pending. Returns how to stop listening.
 */
export function listenForCancel(
  { signal, killSignal, killWaitMs = DEFAULT_KILL_WAIT_MS }: DeploymentOptions,
  { control, reporter, launcher }: { control: Control; reporter: Reporter; launcher: Launcher },
): () => void {
  let deadline: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    if (!control.cancelled) reporter.emit({ type: "cancelling" });
    control.cancel();
  };
  const kill = (): void => {
    cancel();
    void launcher.cancel();
    deadline = setTimeout(() => control.kill(), killWaitMs);
    void control.steps.idle().then(() => control.kill());
  };

  if (signal?.aborted) cancel();
  if (killSignal?.aborted) kill();
  signal?.addEventListener("abort", cancel);
  killSignal?.addEventListener("abort", kill);
  return () => {
    signal?.removeEventListener("abort", cancel);
    killSignal?.removeEventListener("abort", kill);
    clearTimeout(deadline);
  };
}
