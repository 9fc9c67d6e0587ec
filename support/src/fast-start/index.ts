// The first import of each of our executables. Finding and compiling modules is otherwise most of a short command.
import { basename, sep } from "node:path";
import { packagePath } from "../package.js";
import { CachingLoader } from "./loader.js";

const { main } = require;
const ownFolder = packagePath("dist", sep);

// A tool that collects coverage, or that serves modules from elsewhere, needs Node's own loader.
const isPlainNode = !process.env.NODE_V8_COVERAGE && !process.versions.pnp;

if (main?.filename.startsWith(ownFolder) && isPlainNode) {
  // Inside the package, the cache is as trusted as the code, and goes away with it.
  const name = `${basename(main.filename, ".js")}-${process.version}-${process.arch}`;
  const loader = new CachingLoader(ownFolder, packagePath("node_modules/.cache/purlin", name));
  main.require = (request: string): unknown => loader.require(main, request);
  process.once("exit", () => loader.save());
}
