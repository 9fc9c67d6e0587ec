import { defineProvider, type ProviderDefinition } from "@purlin/sdk-nodejs/provider/definition";
import { CommandResource } from "./command.js";
import { DirectoryResource } from "./directory.js";
import { FileResource } from "./file.js";
import { Parents } from "./parents.js";
import { PasswordResource } from "./password.js";
import type { Surroundings } from "./surroundings.js";

export { default as systemSchema } from "./schema.json";

export function systemProvider(surroundings: Surroundings): ProviderDefinition {
  const parents = new Parents();
  return defineProvider({
    resources: {
      File: new FileResource(surroundings.cwd, parents),
      Directory: new DirectoryResource(surroundings.cwd, parents),
      Command: new CommandResource(surroundings),
      Password: new PasswordResource(surroundings.env),
    },
  });
}
