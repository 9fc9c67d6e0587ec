import { defineProvider, type ProviderDefinition } from "@purlin/sdk-nodejs/provider/hosting";
import { CommandResource } from "./command.js";
import { DirectoryResource } from "./directory.js";
import { Disk } from "./disk.js";
import { FileResource } from "./file.js";
import { PasswordResource } from "./password.js";
import type { Surroundings } from "./surroundings.js";

export { Disk };
export { default as systemSchema } from "./schema.json";
export type { SavedCommand } from "./standing-commands.js";
export type { SavedPath, Surroundings } from "./surroundings.js";

export function systemProvider(surroundings: Surroundings, disk: Disk = new Disk(surroundings)): ProviderDefinition {
  return defineProvider({
    resources: {
      File: new FileResource(disk),
      Directory: new DirectoryResource(disk),
      Command: new CommandResource(disk.origins, disk.commands, surroundings.env),
      Password: new PasswordResource(surroundings.env),
    },
  });
}
