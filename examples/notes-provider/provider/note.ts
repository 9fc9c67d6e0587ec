import type { ResourceDefinition } from "purlin/provider";
import type { Api } from "./api.js";

export interface NoteInputs {
  /**
   * Where the note is filed.
   * @replaceOnChanges
   */
  folder: string;
  text: string;
  /** @default "normal" */
  priority: "low" | "normal" | "high";
}

export interface NoteOutputs {
  /** Where the note can be read. */
  link: string;
  /** @integer */
  revision: number;
}

export type StoredNote = NoteInputs & { id: string; revision: number };

function outputsOf(note: StoredNote, api: Api): NoteOutputs {
  return { link: `${api.settings.url}/notes/${note.id}`, revision: note.revision };
}

/** A note in a folder. */
export const Note: ResourceDefinition<NoteInputs, NoteOutputs, Api> = {
  stableOutputs: ["link"],
  async create({ inputs, client }) {
    const note = await client.request<StoredNote>("POST", "/notes", inputs);
    if (!note) throw new Error("The address is not that of a notes service.");
    return { id: note.id, outputs: outputsOf(note, client) };
  },
  async read({ id, client }) {
    const note = await client.request<StoredNote>("GET", `/notes/${id}`);
    if (!note) return undefined;
    const { folder, text, priority } = note;
    return { inputs: { folder, text, priority }, outputs: outputsOf(note, client) };
  },
  async update({ id, inputs, client }) {
    const note = await client.request<StoredNote>("PUT", `/notes/${id}`, inputs);
    if (!note) throw new Error("The note is gone. Run `purlin refresh`.");
    return { outputs: outputsOf(note, client) };
  },
  delete: ({ id, client }) => client.request("DELETE", `/notes/${id}`),
};
