// One program in three editions, which the file "edition" chooses between.
const { readFileSync } = require("node:fs");
const purlin = require("purlin");

const { AssetArchive, FileArchive, FileAsset, StringAsset } = purlin.asset;
const edition = Number(readFileSync("edition", "utf8"));
const later = edition > 1;
const password = purlin.secret(later ? "second-password" : "first-password");

function declare(plugin) {
  const item = (name, inputs, options) =>
    new purlin.CustomResource(`${plugin}:index:Item`, name, { ...inputs, arn: undefined }, options);
  const group = new purlin.ComponentResource("test:index:Group", plugin);

  const base = item("base", { key: later ? "b" : "a", size: 1 }, { customTimeouts: { create: "1m", delete: "3m" } });
  item("assets", {
    file: new FileAsset(later ? "build/new.js" : "build/old.js"),
    list: [new StringAsset("text"), new StringAsset("")],
    folder: new FileArchive("build"),
    hidden: purlin.secret(new AssetArchive({ note: new StringAsset(`edition ${later}`) })),
  });
  item(
    "secrets",
    { password, nested: { plain: 1, password }, list: ["plain", password], token: "plain at first" },
    { additionalSecretOutputs: ["token"], customTimeouts: { update: "2m" } },
  );
  item("unknowns", { whole: base.arn, inside: { list: [base.id, null] }, hidden: purlin.secret(base.arn) });
  item("references", { custom: base, component: group });
  item("ignoring", { size: edition, key: "k", note: String(later) }, { ignoreChanges: ["size"] });
  item("by-option", { size: later ? 2 : 1 }, { replaceOnChanges: ["size"] });
  item("forced", { size: 1 });

  const first = item("deleted-first", { key: later ? "d" : "c" }, { deleteBeforeReplace: true });
  item("follower", { key: first.id });
  if (later) item("adopted", { key: "found", size: 1 }, { import: "outside" });
  else item("dropped", { file: new FileAsset("build/old.js"), password });
  item("looked-up", { hint: "h", password }, { id: "elsewhere" });

  const region = edition > 2 ? "south" : "north";
  const provider = new purlin.ProviderResource(plugin, "explicit", { region, token: password });
  item("regional", { size: 1 }, { provider });
  void purlin.runtime.invoke(`${plugin}:index:echo`, { password, file: new StringAsset("text") });
  return base;
}

declare("legacy");
const base = declare("modern");

class Remote extends purlin.ComponentResource {}
const options = { dependsOn: base, protect: false, ignoreChanges: ["size"] };
const remote = new Remote("modern:index:Remote", "remote", { base, arn: base.arn, password }, options, true);
purlin.runtime.call("modern:index:Remote/ping", { __self__: remote, arn: base.arn }, remote);
