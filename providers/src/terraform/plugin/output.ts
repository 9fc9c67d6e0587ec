const KEPT_LINES = 20;
const LOG_LINE = /^\{"@|^(\d{4}\/\d\d\/\d\d \S+ )?\[(TRACE|DEBUG|INFO|WARN)\]/;
const CRASH_START = /^(panic|fatal error):/;

/** What a plugin printed that could explain its end: the start of a Go panic, or else its first and last lines. */
export class LastWords {
  private lines: string[] = [];
  private panicked = false;

  add(line: string): void {
    if (line.trim() === "" || LOG_LINE.test(line)) return;
    if (!this.panicked && CRASH_START.test(line)) {
      this.panicked = true;
      this.lines = [];
    }
    if (this.panicked && this.lines.length === KEPT_LINES) return;
    // Whole, since a part of a secret would not be masked.
    this.lines.push(line);
    if (this.lines.length > KEPT_LINES) this.lines.splice(KEPT_LINES / 2, 2, "…");
  }

  /** To follow a full sentence. */
  quote(): string {
    return this.lines.length === 0 ? "" : ` It printed:\n${this.lines.map((line) => `  ${line}`).join("\n")}`;
  }
}
