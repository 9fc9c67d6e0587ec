// Runs each entry that it is given and prints what each logged. With LOADER set, that loads them, else Node does.
const { pathToFileURL } = require("node:url");

let lines;
let waiting;

function outcome(look) {
  try {
    return look();
  } catch (error) {
    return error.name;
  }
}

Object.assign(globalThis, {
  log: (line) => lines.push(line),
  see: (id, look) => lines.push(`${String(id)}: ${JSON.stringify(outcome(look))}`),
  later: (id, look) => waiting.push([id, look]),
  tick: () => new Promise((resolve) => setImmediate(resolve)),
  mark: () => {},
});
Reflect.metadata = (key, value) => (_target, name) => void lines.push(`${name} ${key}: ${value?.name}`);

async function main() {
  const folders = { projectDir: process.cwd(), programDir: process.cwd() };
  const loader = process.env.LOADER && require(process.env.LOADER).installLoader({ ...folders, transform: true });
  const logs = [];
  for (const entry of process.argv.slice(2)) {
    [lines, waiting] = [[], []];
    logs.push(lines);
    try {
      await (loader ? loader.load(entry) : import(pathToFileURL(entry).href));
      for (const [id, look] of waiting) lines.push(`${String(id)}: ${JSON.stringify(await outcome(look))}`);
    } catch (error) {
      lines.push(`failed: ${error.name}`);
      // Modules beside the one that failed may still be waiting.
      for (let turn = 0; turn < 20; turn++) await globalThis.tick();
    }
  }
  process.stdout.write(JSON.stringify(logs));
}

void main();
