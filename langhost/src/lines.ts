import { LineSplitter } from "@purlin/support/processes";
import type { EngineLink, OutputSink } from "./types.js";

/** Passes on text a line at a time, which is how the engine takes a provider's output. */
export function lineSink(link: Pick<EngineLink, "onOutput">): OutputSink {
  const splitters = {
    stdout: new LineSplitter((line) => link.onOutput(line, "stdout")),
    stderr: new LineSplitter((line) => link.onOutput(line, "stderr")),
  };
  return (stream, text) => splitters[stream].add(text);
}
