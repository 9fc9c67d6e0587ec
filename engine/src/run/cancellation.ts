import type { DeploymentOptions } from "../options.js";
import type { Launcher } from "../providers/launcher.js";
import type { Control } from "./control.js";
import type { Reporter } from "./reporter.js";

/** GitHub Actions sends SIGINT, SIGTERM 7.5 seconds later, and SIGKILL 2.5 seconds after that. */
const DEFAULT_PATIENCE = { toFinishMs: 4000, toAnswerMs: 2000 };

/**
 * After `signal`, calls in flight get some time to finish before their providers are asked to cancel. After
 * `killSignal` they are asked at once, and what has not answered shortly stays pending. Returns how to stop listening.
 */
export function listenForCancel(
  { signal, killSignal, patience = DEFAULT_PATIENCE }: DeploymentOptions,
  { control, reporter, launcher }: { control: Control; reporter: Reporter; launcher: Launcher },
): () => void {
  const timers: NodeJS.Timeout[] = [];
  const cancel = (): void => {
    if (control.cancelled) return;
    reporter.emit({ type: "cancelling" });
    control.cancel();
    timers.push(setTimeout(() => void launcher.cancel(), patience.toFinishMs));
  };
  const kill = (): void => {
    cancel();
    launcher.interrupt();
    timers.push(setTimeout(() => control.kill(), patience.toAnswerMs));
    void control.steps.idle().then(() => control.kill());
  };

  if (signal?.aborted) cancel();
  if (killSignal?.aborted) kill();
  signal?.addEventListener("abort", cancel);
  killSignal?.addEventListener("abort", kill);
  return () => {
    signal?.removeEventListener("abort", cancel);
    killSignal?.removeEventListener("abort", kill);
    for (const timer of timers) clearTimeout(timer);
  };
}
