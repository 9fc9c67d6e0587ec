import { UserError } from "../error-codes.js";
import { type SourceLocation } from "../errors.js";
import type { InputLimits } from "../limits.js";

/** A text that is being read. */
export class YamlSource {
  constructor(
    readonly text: string,
    readonly limits: InputLimits,
    readonly at: (offset: number) => SourceLocation,
  ) {}

  fault(problem: string, offset: number, fix?: string): UserError {
    return new UserError(problem, { code: "file/syntax", at: this.at(offset), fix });
  }
}
