// The process of a type check that goes through a compiler's API. It prints a `CompilerReport`.
import { checkWithClassic, checkWithNative } from "../typecheck/through-api.js";
import { isNative, type Compiler } from "../typescript/compilers.js";

async function main(): Promise<void> {
  const [compilerText, config] = process.argv.slice(2) as [string, string];
  const compiler = JSON.parse(compilerText) as Compiler;
  const report = isNative(compiler) ? await checkWithNative(config) : checkWithClassic(compiler, config);
  process.stdout.write(JSON.stringify(report));
}

void main();
