import { defineProvider, type Context } from "purlin/provider";
import { Api, type Settings } from "./api.js";
import { Checklist } from "./checklist.js";
import { Note, type StoredNote } from "./note.js";

/** Counts the notes in a folder. */
async function countNotes({ folder }: { folder: string }, { client }: Context<Api>): Promise<{ count: number }> {
  const notes = (await client.request<StoredNote[]>("GET", "/notes")) ?? [];
  return { count: notes.filter((note) => note.folder === folder).length };
}

export default defineProvider({
  configure: (settings: Settings) => new Api(settings),
  resources: { Note },
  functions: { countNotes },
  components: { Checklist },
});
