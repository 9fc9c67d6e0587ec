// Implements ../schema.json: a shelf is a folder, and a book is a file in it.
import { mkdir, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineProvider, serveProvider, type ResourceDefinition } from "purlin/provider";
import schema from "../schema.json";

const Shelf: ResourceDefinition<{ genre: string }, { location: string }> = {
  async create({ name, inputs }) {
    const location = `${inputs.genre}-${name}`;
    await mkdir(location);
    return { id: location, outputs: { location } };
  },
  delete: ({ id }) => rmdir(id),
};

const Book: ResourceDefinition<{ shelf: string; title: string; copies: number }> = {
  async create({ name, inputs }) {
    const id = join(inputs.shelf, `${name}.json`);
    await writeFile(id, JSON.stringify(inputs), { flag: "wx" });
    return { id, outputs: {} };
  },
  update: ({ id, inputs }) => writeFile(id, JSON.stringify(inputs)),
  delete: ({ id }) => rm(id),
};

void serveProvider(defineProvider({ resources: { Shelf, Book } }), { schema });
