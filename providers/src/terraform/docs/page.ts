// One page of a provider's own docs, as the descriptions of a schema.
import type { Field, ObjectShape, Shape } from "../schema/shapes.js";
import { FieldDocs, type FieldDoc } from "./field-docs.js";
import { asPlainMarkdown } from "./registry-markup.js";

const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const FENCE = /^\s*(```|~~~)/;
const STARTS_FIELDS = /^##+ (schema|arguments?|attributes?)\b/i;
const IMPORT_COMMAND = /^[$% ]*(?:terraform|tofu) import +\S+?\.(\S+) +(.+)$/;

type Section = "about" | "fields" | "import" | "other";

function objectIn(shape: Shape): ObjectShape | undefined {
  if ("element" in shape) return objectIn(shape.element);
  return shape.kind === "object" ? shape : undefined;
}

/** Blocks that are alike share a shape, which is walked once. */
function allFields(root: ObjectShape): Field[] {
  const objects = new Set([root]);
  // The set grows while it is walked.
  for (const { fields } of objects) {
    for (const field of fields) objects.add(objectIn(field.shape) ?? root);
  }
  return [...objects].flatMap(({ fields }) => fields);
}

function sectionAfter(line: string, current: Section): Section {
  if (STARTS_FIELDS.test(line) && current !== "import") return "fields";
  if (!line.startsWith("## ")) return current;
  if (/^## import/i.test(line)) return "import";
  if (/^## timeouts/i.test(line)) return "other";
  return current === "about" ? "about" : "fields";
}

export class DocsPage {
  private readonly about: string[] = [];
  private readonly imports: string[] = [];
  private readonly fields: FieldDocs;
  private readonly properties: ReadonlyMap<string, string>;

  constructor(markdown: string, shape: ObjectShape) {
    const fields = allFields(shape);
    this.properties = new Map(fields.toReversed().map(({ name, property }) => [name, property]));
    this.fields = new FieldDocs(new Set(fields.filter((field) => objectIn(field.shape)).map(({ name }) => name)));
    let section: Section = "about";
    let isCode = false;
    const body = markdown.replaceAll("\r\n", "\n").replace(FRONT_MATTER, "");
    for (const line of asPlainMarkdown(body).split("\n")) {
      const isProse = !isCode && !FENCE.test(line);
      if (FENCE.test(line)) isCode = !isCode;
      if (isProse) section = sectionAfter(line, section);
      if (section === "import") this.imports.push(line);
      else if (section === "fields" && isProse) this.fields.addLine(line);
      else if (section === "about" && !isProse) this.about.push(line.replace(/^```$/, isCode ? "```hcl" : "```"));
      else if (section === "about" && !line.startsWith("# ")) this.about.push(this.withNames(line));
    }
  }

  /** What comes before the lists of fields, with its examples. */
  get description(): string {
    return this.about.join("\n").trim();
  }

  /** The page's own commands show what an ID looks like. Its prose is about Terraform's ways to import. */
  importSection(token: string): string | undefined {
    const commands = this.imports.flatMap((line) => {
      const [, name, id] = IMPORT_COMMAND.exec(line) ?? [];
      return id === undefined ? [] : [`purlin import ${token} ${name!.replace(/\W.*/, "")} ${id}`];
    });
    return commands.length > 0 ? ["## Import", "", "```sh", ...new Set(commands), "```"].join("\n") : undefined;
  }

  field(path: readonly string[]): FieldDoc | undefined {
    const doc = this.fields.find(path);
    return doc && { ...doc, text: this.withNames(doc.text) };
  }

  /** Terraform's spelling of a field stays for the languages that have no other. */
  private withNames(text: string): string {
    return text.replace(/`(\w+)`/g, (written, name: string) => {
      const property = this.properties.get(name) ?? name;
      return property === name ? written : `<span pulumi-lang-nodejs="\`${property}\`">${written}</span>`;
    });
  }
}
