import { createStyle, PulumiEventConverter, TextRenderer } from "@purlin/display";
import type { DisplayOptions, EngineEvent, RunInfo, RunRecord } from "@purlin/display";
import { Excerpt } from "@purlin/support";
import type { UpOptions } from "./options.js";

/** In characters. Of more than this, the two ends are kept. `onOutput` gets all of it. */
const LONGEST_STDOUT = 32 * 2 ** 20;

export function displayOptions({
  diff,
  debug,
  logVerbosity = 0,
  suppressOutputs,
}: Omit<UpOptions, "onEvent">): DisplayOptions {
  return { diff, debug: debug || logVerbosity > 0, suppressOutputs };
}

/** Collects what an operation would have printed, and passes it to the caller's callbacks. */
export class Transcript {
  stderr = "";
  /** The steps so far, once the operation has started. */
  record: RunRecord | undefined;
  private readonly callbackErrors: unknown[] = [];
  private readonly printed = new Excerpt(LONGEST_STDOUT);
  private listeners: { onEvent(event: EngineEvent): void }[] = [];

  constructor(private readonly options: UpOptions) {}

  get stdout(): string {
    return String(this.printed);
  }

  start(run: RunInfo): void {
    const { color, onEvent } = this.options;
    const display = displayOptions(this.options);
    const style = createStyle(color === "always");
    const renderer = new TextRenderer(run, { ...display, style, write: (text) => this.print(text) });
    this.record = renderer.record;
    this.listeners = [renderer];
    if (onEvent) this.listeners.push(new PulumiEventConverter(run, display, (event) => this.call(onEvent, event)));
  }

  onEvent(event: EngineEvent): void {
    for (const listener of this.listeners) listener.onEvent(event);
  }

  print(text: string): void {
    this.printed.add(text);
    this.call(this.options.onOutput, text);
  }

  remark(messages: readonly string[]): void {
    for (const message of messages) {
      this.stderr += `${message}\n`;
      this.call(this.options.onError, `${message}\n`);
    }
  }

  /** An error in a callback must not cut an update short, so it is thrown once the state is saved. */
  throwCallbackError(): void {
    if (this.callbackErrors.length > 0) throw this.callbackErrors[0];
  }

  call<Value>(callback: ((value: Value) => void) | undefined, value: Value): void {
    try {
      callback?.(value);
    } catch (error) {
      this.callbackErrors.push(error);
    }
  }
}
