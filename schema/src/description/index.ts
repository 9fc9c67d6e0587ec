import { parseDescription } from "./parse.js";
import type { DescriptionPart } from "./parts.js";

/** A description or a deprecation notice. It is parsed on first use, once for all languages. */
export class Description {
  #parts: readonly DescriptionPart[] | undefined;

  /** `text` is as the schema has it. */
  constructor(readonly text: string) {}

  get parts(): readonly DescriptionPart[] {
    return (this.#parts ??= parseDescription(this.text));
  }
}

export function descriptionOf(text: string | undefined): Description | undefined {
  return text ? new Description(text) : undefined;
}
