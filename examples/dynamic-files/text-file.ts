import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as pulumi from "purlin";

interface Inputs {
  path: string;
  text: string;
}

interface Outputs extends Inputs {
  sha256: string;
}

function describe({ path, text }: Inputs): Outputs {
  return { path, text, sha256: createHash("sha256").update(text).digest("hex") };
}

const provider: pulumi.dynamic.ResourceProvider<Inputs, Outputs> = {
  async check(_olds, news) {
    return { failures: news.path ? [] : [{ property: "path", reason: "A path is required." }] };
  },

  async diff(_id, olds, news) {
    const replaces = olds.path === news.path ? [] : ["path"];
    return { changes: replaces.length > 0 || olds.text !== news.text, replaces };
  },

  async create(inputs) {
    await mkdir(dirname(inputs.path), { recursive: true });
    // The flag refuses to overwrite a file that something else made.
    await writeFile(inputs.path, inputs.text, { flag: "wx" });
    return { id: inputs.path, outs: describe(inputs) };
  },

  async read(path) {
    if (!existsSync(path)) return {};
    return { id: path, props: describe({ path, text: await readFile(path, "utf8") }) };
  },

  async update(path, _olds, news) {
    await writeFile(path, news.text);
    return { outs: describe(news) };
  },

  async delete(path) {
    await rm(path, { force: true });
  },
};

export interface TextFileArgs {
  path: pulumi.Input<string>;
  text: pulumi.Input<string>;
}

export class TextFile extends pulumi.dynamic.Resource {
  declare readonly path: pulumi.Output<string>;
  declare readonly sha256: pulumi.Output<string>;

  constructor(name: string, args: TextFileArgs, opts?: pulumi.CustomResourceOptions) {
    super(provider, name, { sha256: undefined, ...args }, opts, "files", "TextFile");
  }
}
