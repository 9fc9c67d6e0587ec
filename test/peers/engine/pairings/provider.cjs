// Its cloud is the folder SHELF_DIR/cloud, with one file for each object. A new `key` means a new object.
const fs = require("node:fs");
const path = require("node:path");
const { provider } = require(process.env.SHELF_SDK);

const { SHELF_DIR } = process.env;
const fileOf = (id) => path.join(SHELF_DIR, "cloud", id);
const note = (call, id) => fs.appendFileSync(path.join(SHELF_DIR, "calls"), `${call} ${id}\n`);

function save(call, inputs) {
  if (fs.existsSync(path.join(SHELF_DIR, `refuse-${inputs.key}`))) throw new Error(`${inputs.key} is refused`);
  note(call, inputs.key);
  fs.writeFileSync(fileOf(inputs.key), JSON.stringify(inputs));
  return { id: inputs.key, outs: inputs };
}

const shelf = {
  version: "1.0.0",
  // An empty answer leaves it to the engine to compare the inputs.
  diff: async (_id, _urn, old, { key }) => (old.key === key ? {} : { changes: true, replaces: ["key"] }),
  create: async (_urn, inputs) => save("create", inputs),
  update: async (_id, _urn, _old, inputs) => save("update", inputs),
  async read(id) {
    if (!fs.existsSync(fileOf(id))) return { id: "" };
    const props = JSON.parse(fs.readFileSync(fileOf(id), "utf8"));
    return { id, props, inputs: props };
  },
  async delete(id) {
    note("delete", id);
    fs.rmSync(fileOf(id));
    for (const name of fs.readdirSync(fileOf("")).filter((other) => other.startsWith(`${id}.`)))
      fs.rmSync(fileOf(name));
  },
  invoke: async (_token, { size }) => ({ outputs: { size: 2 * size } }),
};
void provider.main(shelf, process.argv.slice(2));
