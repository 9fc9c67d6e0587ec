// A dependency in package.json, and a link in node_modules.
import { UserError } from "../../error-codes.js";
import { runtimeChoice, saveDependencies } from "../dependencies.js";
import { relativeFolder, sdkManifest } from "../entries.js";
import { linkSdk, unlinkSdk } from "../node-link.js";
import { isNpmName, OwnerManifest } from "../owner-manifest.js";
import { refuseTakenNpmName } from "../placement.js";
import { importName, packageNameOf } from "../sdk-model.js";
import type { Linker } from "./linker.js";

export const nodejs: Linker = {
  renamed(model, name) {
    if (!isNpmName(name)) {
      const fix = "Write it in small letters, like random-tf or @terraform/random.";
      throw new UserError(`"${name}" is not a valid npm package name.`, { code: "package/invalid-name", fix });
    }
    const language = { ...model.language, nodejs: { ...model.language.nodejs, packageName: name } };
    return { ...model, language, spec: { ...model.spec, language } };
  },
  check: refuseTakenNpmName,
  async add(entry, sdk, { dir }) {
    const missing = await saveDependencies(entry, sdk, runtimeChoice(entry, dir));
    linkSdk(entry, sdk.packageName);
    return missing;
  },
  async restore(entry, sdk) {
    linkSdk(entry, sdk.packageName);
  },
  async remove(entry) {
    const manifest = new OwnerManifest(entry.owner);
    const listed = manifest.namesFor(relativeFolder(entry));
    for (const npmName of listed) manifest.removeDependency(npmName);
    for (const npmName of [listed, sdkManifest(entry)?.name ?? []].flat()) unlinkSdk(entry, npmName);
    await manifest.file.save();
  },
  async importLine(model) {
    return `import * as ${importName(model.name)} from "${await packageNameOf(model, "nodejs")}";`;
  },
};
