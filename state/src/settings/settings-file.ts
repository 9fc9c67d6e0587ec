import { isDeepStrictEqual } from "node:util";
import { decodeText, encodeText, isUserError, positionAt, UserError } from "@purlin/support";
import type { SourceLocation, TextEncoding } from "@purlin/support";
import { readIfPresent, withFileLock, type ReplaceLocked } from "@purlin/support/files";
import { isObject, type JsonObject } from "../json.js";
import { TextEditor } from "./edit.js";
import { isJsonFile, nearestNode, parseSettings, type ParsedSettings } from "./parse.js";
import { readPlainYaml } from "./plain.js";
import { formatValuePath, valueAt, withValueAt, type ValuePath } from "./value-path.js";
import { yaml } from "./yaml.js";

const LARGEST_FILE_MB = 8;

interface Edit {
  readonly path: ValuePath;
  readonly value: unknown;
  readonly leaveBare: boolean;
}

/** A YAML or JSON file that people edit. It knows where each value stands, and an edit leaves other bytes alone. */
export class SettingsFile {
  private bytes: Buffer | undefined;
  private encoding!: TextEncoding;
  private text!: string;
  /** Set when the file was read without the YAML library. */
  private plain: JsonObject | undefined;
  private document: ParsedSettings | undefined;
  private unsaved: Edit[] = [];
  /** Set while `edit` holds the lock. */
  private replaceLocked: ReplaceLocked | undefined;

  private constructor(
    readonly path: string,
    bytes: Buffer | undefined,
  ) {
    this.load(bytes);
  }

  /** A file that does not exist reads as empty, and `save` makes it. */
  static read(path: string): SettingsFile {
    return new SettingsFile(path, readIfPresent(path));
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

  get value(): Readonly<JsonObject> {
    if (!this.document && this.plain) return this.plain;
    return isObject(this.parsed.value) ? this.parsed.value : {};
  }

  /** Where the key or item is written, or else the nearest one above it. */
  locate(path: ValuePath): SourceLocation {
    const { node, key } = nearestNode(this.parsed.root, path);
    return { file: this.path, ...positionAt(this.parsed.text, (key ?? node)?.range[0] ?? 0) };
  }

  /** A scalar as it is written, so that the version `1.10` is not the number 1.1. */
  writtenText(path: ValuePath): string | undefined {
    const { node, depth } = nearestNode(this.parsed.root, path);
    return depth === path.length && yaml.isScalar(node) ? node.source : undefined;
  }

  set(path: ValuePath, value: unknown): void {
    this.record({ path, value, leaveBare: false });
  }

  /** With `leaveBare`, removing a map's last entry leaves `key:` as it is, in place of `key: {}`. */
  remove(path: ValuePath, { leaveBare = false } = {}): void {
    this.record({ path, value: undefined, leaveBare });
  }

  /** Atomic. Writes nothing if nothing changed, and keeps what others have saved since the file was read. */
  async save(): Promise<void> {
    if (this.unsaved.length === 0) return;
    if (this.replaceLocked) this.write(this.replaceLocked);
    else await withFileLock(this.path, (replace) => this.write(replace));
  }

  private write(replace: ReplaceLocked): void {
    const current = readIfPresent(this.path);
    if (!isDeepStrictEqual(current, this.bytes)) {
      this.load(current);
      for (const edit of this.unsaved) this.apply(edit);
    }
    const bytes = encodeText({ text: this.parsed.text, encoding: this.encoding });
    replace(bytes);
    this.bytes = bytes;
    this.unsaved = [];
  }

  private get parsed(): ParsedSettings {
    return (this.document ??= parseSettings(this.text, this.path));
  }

  private load(bytes: Buffer | undefined): void {
    if (bytes && bytes.length > LARGEST_FILE_MB * 2 ** 20) {
      const problem = `The file is larger than ${LARGEST_FILE_MB} MB.`;
      throw new UserError(problem, { code: "file/too-large", at: { file: this.path } });
    }
    const { text, encoding } = decodeText(bytes ?? Buffer.alloc(0), this.path);
    this.bytes = bytes;
    this.encoding = encoding;
    this.text = text;
    this.document = undefined;
    this.plain = isJsonFile(this.path) ? undefined : readPlainYaml(text);
    if (this.plain || this.parsed.value === null || isObject(this.parsed.value)) return;
    throw new UserError("The file must be a map of keys and values.", {
      code: "file/syntax",
      at: this.locate([]),
      fix: "Write each setting as `key: value`, with a space after the colon.",
    });
  }

  private record(edit: Edit): void {
    if (this.apply(edit)) this.unsaved.push(edit);
  }

  private apply(edit: Edit): boolean {
    if (isDeepStrictEqual(valueAt(this.parsed.value, edit.path), edit.value)) return false;
    const edited = this.attempt(edit, true) ?? this.attempt(edit, false);
    if (!edited) {
      const reason = this.parsed.hasAliases ? "an anchor or a merge ties it to other keys" : "of the way it is written";
      throw new UserError(`Cannot change ${formatValuePath(edit.path)} alone, because ${reason}.`, {
        code: "file/uneditable",
        at: this.locate(edit.path),
        fix: "Edit the file by hand.",
      });
    }
    this.document = edited;
    return true;
  }

  /** Each edit is read back, so that odd layout can refuse a change but never damage the file. */
  private attempt({ path, value, leaveBare }: Edit, blockText: boolean): ParsedSettings | undefined {
    const text = new TextEditor(this.parsed, { blockText, leaveBare }).edit(path, value);
    let edited: ParsedSettings;
    try {
      edited = parseSettings(text, this.path);
    } catch (error) {
      if (isUserError(error)) return undefined;
      throw error;
    }
    const parent = path.slice(0, -1);
    const wanted = withValueAt(this.parsed.value, path, value);
    const isBare = value === undefined && valueAt(edited.value, parent) === null;
    const actual = isBare ? withValueAt(edited.value, parent, {}) : edited.value;
    // Aliases follow their anchor, so with them only the edited place can be foretold.
    const compared = this.parsed.hasAliases ? path : [];
    return isDeepStrictEqual(valueAt(actual, compared), valueAt(wanted, compared)) ? edited : undefined;
  }
}
