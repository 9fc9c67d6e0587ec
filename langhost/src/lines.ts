import type { EngineLink, OutputSink } from "./types.js";

/** Passes on text a line at a time, which is how the engine takes a provider's output. */
export function lineSink(link: Pick<EngineLink, "onOutput">): OutputSink {
  const partial = { stdout: "", stderr: "" };
  return (stream, text) => {
    const lines = (partial[stream] + text).split(/\r?\n/);
    partial[stream] = lines.pop()!;
    for (const line of lines) link.onOutput(line, stream);
  };
}
