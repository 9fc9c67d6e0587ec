// What a release that is on a registry holds.
import { bindSchema, readSchema, type PackageModel } from "@purlin/schema";
import { list } from "tar";
import type { PackageManifest } from "../packages/package-manifest.js";
import type { Npm } from "./npm.js";
import { isPublicDeclaration, type Declarations } from "./overlay-exports.js";

export interface PublishedPackage {
  readonly manifest: PackageManifest;
  /** Nothing when it carries no valid schema, as one that Pulumi generated. */
  readonly model: PackageModel | undefined;
  readonly declarations: Declarations;
}

/** Downloads `NAME@VERSION` into `scratch`, and reads it. */
export async function readPublished(npm: Npm, spec: string, scratch: string): Promise<PublishedPackage> {
  const chunks = new Map<string, Buffer[]>();
  await list({
    file: await npm.download(spec, scratch),
    filter: (path) => /^[^/]+\/(package|schema)\.json$/.test(path) || isPublicDeclaration(path),
    onReadEntry(entry) {
      const read: Buffer[] = [];
      chunks.set(entry.path.slice(entry.path.indexOf("/") + 1), read);
      entry.on("data", (chunk: Buffer) => read.push(chunk));
    },
  });
  const manifest = JSON.parse(Buffer.concat(chunks.get("package.json")!).toString()) as PackageManifest;
  const schema = chunks.get("schema.json");
  const document = schema && (await readSchema(Buffer.concat(schema), `${spec}/schema.json`));
  const declared = [...chunks].filter(([path]) => isPublicDeclaration(path));
  const declarations = new Map(declared.map(([path, read]) => [path, Buffer.concat(read).toString()]));
  return { manifest, model: document && bindSchema(document).model, declarations };
}
