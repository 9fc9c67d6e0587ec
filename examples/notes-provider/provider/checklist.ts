import * as pulumi from "purlin";

export interface ChecklistArgs {
  folder: pulumi.Input<string>;
  /** One note is made for each. */
  items: string[];
}

/** The provider cannot import the SDK that is generated from it, so it names its own resource by type. */
class NoteResource extends pulumi.CustomResource {
  declare readonly link: pulumi.Output<string>;

  constructor(name: string, inputs: pulumi.Inputs, options: pulumi.CustomResourceOptions) {
    super("notes:index:Note", name, { ...inputs, link: undefined }, options);
  }
}

/** A folder with a note for each item. */
export class Checklist extends pulumi.ComponentResource {
  readonly links: pulumi.Output<string[]>;
  readonly #items: string[];

  constructor(name: string, { folder, items }: ChecklistArgs, options?: pulumi.ComponentResourceOptions) {
    super("notes:index:Checklist", name, {}, options);
    const notes = items.map((text, index) => new NoteResource(`${name}-${index}`, { folder, text }, { parent: this }));
    this.#items = items;
    this.links = pulumi.all(notes.map((note) => note.link));
    this.registerOutputs({ links: this.links });
  }

  /** The items on one line. */
  summarize({ title }: { title: pulumi.Input<string> }): { summary: pulumi.Output<string> } {
    return { summary: pulumi.interpolate`${title}: ${this.#items.join(", ")}` };
  }
}
