import { isDeepStrictEqual } from "node:util";
import { decodeText, encodeText, isObject, MEGABYTE, SETTINGS_LIMITS, tooManyBytes } from "@purlin/support";
import type { JsonObject, SourceLocation, TextEncoding } from "@purlin/support";
import { readIfPresent, withFileLock, type ReplaceLocked } from "@purlin/support/files";
import { nearestNode, yaml } from "@purlin/support/yaml";
import { UserError } from "../error-codes.js";
import { isSameValue } from "./compare.js";
import { Draft } from "./draft.js";
import { parseSettings, type ParsedSettings } from "./parse.js";
import { renderDraft } from "./render.js";
import { checkStorable } from "./storable.js";
import { formatValuePath, type ValuePath } from "./value-path.js";

/** A YAML or JSON file that people edit. It knows where each value stands, and an edit leaves other bytes alone. */
export class SettingsFile {
  private bytes: Buffer | undefined;
  private encoding!: TextEncoding;
  private parsed!: ParsedSettings;
  private draft!: Draft;
  /** Set while `edit` holds the lock. */
  private replaceLocked: ReplaceLocked | undefined;

  private constructor(readonly path: string) {
    this.load(this.readBytes());
  }

  /** A file that does not exist reads as empty, and `save` makes it. */
  static read(path: string): SettingsFile {
    return new SettingsFile(path);
  }

  /** Reads the file, awaits `change` and saves, while nobody else can change it. `change` may save on the way. */
  static edit<Result>(path: string, change: (file: SettingsFile) => Result | Promise<Result>): Promise<Result> {
    return withFileLock(path, async (replace) => {
      const file = SettingsFile.read(path);
      file.replaceLocked = replace;
      try {
        const result = await change(file);
        await file.save();
        return result;
      } finally {
        file.replaceLocked = undefined;
      }
    });
  }

  get exists(): boolean {
    return this.bytes !== undefined;
  }

  /** With the edits so far. Later edits may show in a map or a list that was taken from it. */
  get value(): Readonly<JsonObject> {
    return isObject(this.draft.value) ? this.draft.value : {};
  }

  /** Where the key or item is written, or else the nearest one above it. */
  locate(path: ValuePath): SourceLocation {
    const { node, key } = nearestNode(this.parsed.root, path);
    return { file: this.path, ...this.parsed.lines.positionAt((key ?? node)?.range[0] ?? 0) };
  }

  /** A scalar as it is written, so that the version `1.10` is not the number 1.1. */
  writtenText(path: ValuePath): string | undefined {
    const { node, depth } = nearestNode(this.parsed.root, path);
    return depth === path.length && yaml.isScalar(node) ? node.source : undefined;
  }

  set(path: ValuePath, value: unknown): void {
    checkStorable(path, value);
    this.draft.apply({ path, value: structuredClone(value) });
  }

  remove(path: ValuePath): void {
    this.draft.apply({ path, value: undefined });
  }

  /** Atomic. Writes nothing if nothing changed, and keeps what others have saved since the file was read. */
  async save(): Promise<void> {
    if (isSameValue(this.draft.value, this.parsed.value)) return;
    if (this.replaceLocked) this.write(this.replaceLocked);
    else await withFileLock(this.path, (replace) => this.write(replace));
  }

  private write(replace: ReplaceLocked): void {
    const current = this.readBytes();
    if (!isDeepStrictEqual(current, this.bytes)) {
      const { edits } = this.draft;
      this.load(current);
      for (const edit of edits) this.draft.apply(edit);
    }
    const parsed = renderDraft(this.parsed, this.draft, this.path);
    if (!parsed) throw this.uneditable();
    const bytes = encodeText({ text: parsed.text, encoding: this.encoding });
    const { megabytes } = SETTINGS_LIMITS;
    if (bytes.length > megabytes * MEGABYTE) throw tooManyBytes(megabytes, { file: this.path });
    replace(bytes);
    [this.bytes, this.parsed, this.draft] = [bytes, parsed, new Draft(parsed.value)];
  }

  private uneditable(): UserError {
    const { edits } = this.draft;
    const { path } = edits.find(({ value }) => value === undefined) ?? edits[0]!;
    const what = edits.length === 1 ? `${formatValuePath(path)} alone` : "these keys alone";
    const reason = this.parsed.hasAliases
      ? "an anchor or a merge is in the way"
      : "of the way that the file is written";
    return new UserError(`Cannot change ${what}, because ${reason}.`, {
      code: "file/uneditable",
      at: this.locate(path),
      fix: "Edit the file by hand.",
    });
  }

  private readBytes(): Buffer | undefined {
    return readIfPresent(this.path, SETTINGS_LIMITS.megabytes);
  }

  private load(bytes: Buffer | undefined): void {
    const { text, encoding } = decodeText(bytes ?? Buffer.alloc(0), this.path);
    const parsed = parseSettings(text, this.path);
    [this.bytes, this.encoding, this.parsed, this.draft] = [bytes, encoding, parsed, new Draft(parsed.value)];
    if (parsed.value === null || isObject(parsed.value)) return;
    throw new UserError("The file must be a map of keys and values.", {
      code: "file/syntax",
      at: this.locate([]),
      fix: "Write each setting as `key: value`, with a space after the colon.",
    });
  }
}
