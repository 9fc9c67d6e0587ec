import type { Masker } from "@purlin/protocol/masking";
import type { Diagnostic } from "../events.js";
import { LineMasker } from "./line-masker.js";

const RISING_SEVERITIES = ["debug", "info", "warning", "error"];

interface LogStream {
  readonly lines: LineMasker;
  /** The gravest piece of the unfinished line, which is told as that piece would be. */
  gravest: Diagnostic;
}

function isGraver(piece: Diagnostic, other: Diagnostic): boolean {
  return RISING_SEVERITIES.indexOf(piece.severity) > RISING_SEVERITIES.indexOf(other.severity);
}

/** Joins the messages that share a `streamId` into masked lines. */
export class LogStreams {
  readonly #unfinished = new Map<string, LogStream>();

  constructor(
    private readonly masker: Masker,
    private readonly onMasked: (diagnostic: Diagnostic) => void,
  ) {}

  add(piece: Diagnostic): void {
    const key = `${piece.streamId} ${piece.urn}`;
    const stream = this.#unfinished.get(key) ?? this.#open(piece);
    if (isGraver(piece, stream.gravest)) stream.gravest = piece;
    stream.lines.add(piece.message);
    if (piece.message.includes("\n")) stream.gravest = piece;
    if (stream.lines.isHolding) this.#unfinished.set(key, stream);
    else this.#unfinished.delete(key);
  }

  end(): void {
    for (const { lines } of this.#unfinished.values()) lines.end();
  }

  #open(first: Diagnostic): LogStream {
    const lines = new LineMasker(this.masker, (message) => this.onMasked({ ...stream.gravest, message }));
    const stream: LogStream = { lines, gravest: first };
    return stream;
  }
}
