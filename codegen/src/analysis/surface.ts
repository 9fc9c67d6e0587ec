// What the programs of one language spell of a package, and which of it a release changes.
import type { Change, PackageMember } from "@purlin/schema";
import { escapeControls } from "@purlin/support";

interface Spelling {
  readonly pointer: string;
  /** Such as `input "size" of shop:index:Shelf`. */
  readonly label: string;
  readonly text: string;
  /** For what can go while the schema keeps its member: the label of that member's name. */
  readonly owner?: string;
}

const SECTIONS = { object: "types", enum: "types", resource: "resources", function: "functions" };

function pointerTo(member: PackageMember, keys: readonly string[]): string {
  const isProvider = member.kind === "resource" && member.role === "provider";
  const path = [...(isProvider ? ["provider"] : [SECTIONS[member.kind], member.token]), ...keys];
  return path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

function labelOf(member: PackageMember, part: string): string {
  return `${part} of the ${member.kind === "object" ? "type" : member.kind} ${member.token}`;
}

export class Surface {
  private readonly spellings = new Map<string, Spelling>();

  /** `keys` lead from the member to the `part` in the schema. Each member must add its part "name". */
  add(member: PackageMember, keys: readonly string[], part: string, text: string): void {
    const label = labelOf(member, part);
    this.spellings.set(label, { pointer: pointerTo(member, keys), label, text });
  }

  /** A declaration that a member has only while it is used in some way. */
  addForm(member: PackageMember, part: string, text: string): void {
    const label = labelOf(member, part);
    this.spellings.set(label, { pointer: pointerTo(member, []), label, text, owner: labelOf(member, "name") });
  }

  addSetting(name: string, text: string): void {
    this.spellings.set(name, { pointer: "", label: `package's ${name}`, text });
  }

  /** What was removed from the schema is left out, since that breaks every language. */
  changesTo(later: Surface, language: string): Change[] {
    return [...this.spellings].flatMap(([key, { pointer, label, text, owner }]): Change[] => {
      const now = later.spellings.get(key)?.text;
      const isGone = now === undefined && owner !== undefined && later.spellings.has(owner);
      if (!isGone && (now === undefined || now === text)) return [];
      const outcome = isGone ? `, \`${text}\`, is no longer declared` : ` changed from \`${text}\` to \`${now}\``;
      return [
        {
          bump: "major",
          kind: "language",
          pointer,
          message: escapeControls(`In ${language}, the ${label}${outcome}.`),
        },
      ];
    });
  }
}
