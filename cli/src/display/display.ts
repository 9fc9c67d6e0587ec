import type { EngineEvent } from "@purlin/display";

/** Shows one run, and adds its events to the run's record. */
export interface Display {
  onEvent(event: EngineEvent): void;
  /** Called once, however the run ends. */
  close(): void;
}
