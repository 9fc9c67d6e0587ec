import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Archive, Asset } from "@purlin/protocol/values";
import { zipSync } from "fflate";
import { create as createTar } from "tar";
import { writeFiles } from "../../../../test/support/files.js";

const named = (...names: string[]) =>
  new Archive({ assets: Object.fromEntries(names.map((name) => [name, new Asset({ text: name })])) });

/** Archives at the edges of the tar format, with the files that they need written to `folder`. */
export function awkwardArchives(folder: string) {
  writeFiles(folder, {
    "site/a.txt": "a",
    "site/a/b.txt": "b".repeat(512),
    "site/Z": "",
    "site/.hidden": "hidden",
    "site/.pulumi/left-out": "x",
    "packed.zip": Buffer.from(zipSync({ "dir/": new Uint8Array(), "dir/z": Buffer.from("z"), a: Buffer.from("a") })),
  });
  symlinkSync("a.txt", join(folder, "site/link-to-file"));
  createTar({ sync: true, cwd: folder, file: join(folder, "packed.tgz"), gzip: true }, ["site/a.txt", "site/a"]);
  return {
    empty: named(),
    order: named("b", "a", "B", "10", "9"),
    longestPlainName: named("n".repeat(100)),
    splitName: named(`${"d".repeat(155)}/${"n".repeat(100)}`),
    longName: named(
      "n".repeat(101),
      `${"d".repeat(99)}/${"n".repeat(101)}`,
      `${"d".repeat(156)}/n`,
      "n".repeat(989),
      "n".repeat(990),
    ),
    nonAscii: named("café/ü.txt", "日本語", "😀", "\uFFEE"),
    folder: new Archive({ path: "site" }),
    nested: new Archive({
      assets: {
        ".": new Archive({ path: "site" }),
        "a.txt": new Asset({ text: "shadowed" }),
        zip: new Archive({ path: "packed.zip" }),
        tar: new Archive({ path: "packed.tgz" }),
      },
    }),
  };
}
