// One program in two editions, with a resource for each option that changes what a provider is asked.
const pulumi = require("@pulumi/pulumi");

const config = new pulumi.Config();
const edition = config.requireNumber("edition");
const isFirst = edition === 1;
const item = (name, inputs, options) =>
  new pulumi.CustomResource("shelf:index:Item", name, { key: name, size: 1, ...inputs }, options);

item("same");
item("updated", { size: edition });
item("ignoring", { size: edition }, { ignoreChanges: ["size"] });
item("replaced", { key: `replaced${edition}` });
item("by-option", { size: edition }, { replaceOnChanges: ["size"], deleteBeforeReplace: true });
const first = item("first", { key: `first${edition}` }, { deleteBeforeReplace: true });
item("follower", { key: pulumi.interpolate`of-${first.id}` });

item(isFirst ? "old-name" : "new-name", { key: "renamed" }, { aliases: isFirst ? [] : [{ name: "old-name" }] });
const group = new pulumi.ComponentResource("test:index:Group", "group");
item("moved", {}, isFirst ? {} : { parent: group, aliases: [{ parent: pulumi.rootStackResource }] });
const grow = ({ props, opts }) => ({ props: { ...props, size: 7 }, opts });
const grown = item("grown", {}, { transformations: [grow] });

if (isFirst) {
  item("dropped");
  item("retained", {}, { retainOnDelete: true });
  item("box.content", {}, { deletedWith: item("box") });
} else {
  item("stray", { size: 5 }, { import: "stray" });
}
const borrowed = item("borrowed", { key: undefined, size: undefined }, { id: "borrowed" });

exports.sizes = [grown.size, borrowed.size, pulumi.runtime.invoke("shelf:index:double", { size: edition })];
exports.password = config.requireSecret("password").apply((text) => `${text}!`);
