// Python's tools, and packages from our generator for them to read.
import { delimiter, join } from "node:path";
import type { PackageModel } from "@purlin/schema";
import { python } from "../../codegen/src/python/index.js";
import { scratch, writeFiles } from "./files.js";
import { cached, npmPrefix } from "./peers.js";
import { must, run } from "./process.js";
import { cleanEnv } from "./project.js";

export { python };

export const PYTHON_RUNTIME = "pulumi==3.260.0";

/** A virtual environment with these packages from PyPI. */
export function pythonPrefix(...specs: string[]): Promise<string> {
  return cached(specs, async (folder) => {
    await must(["python3", "-m", "venv", folder]);
    await must([join(folder, "bin/pip"), "install", "--quiet", "--disable-pip-version-check", ...specs]);
  });
}

/** Has Pulumi's runtime, what its published packages need, and mypy. */
export async function pythonInterpreter(): Promise<string> {
  return join(await pythonPrefix(PYTHON_RUNTIME, "parver", "mypy==2.5.0"), "bin/python");
}

/** A folder that holds one package from PyPI, and nothing that it depends on. */
export async function publishedPythonPackage(spec: string): Promise<string> {
  const pip = [await pythonInterpreter(), "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"];
  return cached([spec, "alone"], (folder) => must([...pip, "--target", folder, spec]));
}

/** A folder from which these packages can be imported. */
export function generatedPython(...models: PackageModel[]): string {
  const dir = scratch();
  for (const model of models) writeFiles(dir, Object.fromEntries(python.generate(model)));
  return dir;
}

export async function runPython(dir: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const PYTHONPATH = [dir, join(__dirname, "python")].join(delimiter);
  return must([await pythonInterpreter(), ...args], { cwd: dir, env: { ...cleanEnv(), PYTHONPATH, ...env } });
}

/** What each checker finds, as `file:line` and its message. */
export async function pythonTypeErrors(dir: string, paths: string[], interpreter?: string) {
  const executable = interpreter ?? (await pythonInterpreter());
  const options = { cwd: dir, env: cleanEnv() };
  const flags = ["--strict", "--no-warn-unused-ignores", "--no-sqlite-cache", "--python-executable", executable];
  const mypy = await run([await pythonInterpreter(), "-m", "mypy", ...flags, ...paths], options);
  const checker = join(await npmPrefix("pyright@1.1.414"), "node_modules/pyright/index.js");
  const pyright = await run([process.execPath, checker, "--outputjson", "--pythonpath", executable, ...paths], options);
  if (mypy.code !== 0 && !mypy.stdout.includes(": error: ")) throw new Error(mypy.output);
  return {
    mypy: mypy.stdout.split("\n").filter((line) => line.includes(": error: ")),
    pyright: JSON.parse(pyright.stdout).generalDiagnostics.map(({ file, range, message }) => {
      return `${file.slice(dir.length + 1)}:${range.start.line + 1}: ${message}`;
    }) as string[],
  };
}

/** Makes a virtual environment that sees the cached runtime and pip, which saves installing them. Gives its interpreter. */
export async function borrowingEnvironment(folder: string): Promise<string> {
  const cachedInterpreter = await pythonInterpreter();
  await must([cachedInterpreter, "-m", "venv", "--without-pip", folder]);
  const interpreter = join(folder, "bin/python");
  const siteOf = async (file: string) =>
    (await must([file, "-c", "import site; print(site.getsitepackages()[0])"])).stdout.trim();
  writeFiles(await siteOf(interpreter), { "cached.pth": await siteOf(cachedInterpreter) });
  return interpreter;
}
