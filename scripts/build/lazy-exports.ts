// An entry of a workspace lists all that the workspace offers, and a command uses little of it. In the CLI, what an
// entry only passes on is loaded when it is first used.

const PASSED_ON_MODULE = /^var (\w+) = (require\("\.[^"]*"\));$/gm;
const PASSED_ON_NAME =
  /^Object\.defineProperty\(exports, ("\w+"), \{ enumerable: true, get: function \(\) \{ return (\w+)\.(\w+); \} \}\);$/gm;

/** After the first use it is a plain property, which code that runs often reads faster than a getter. */
const PASS_ON = `function passOn(name, load) {
  const get = () => Object.defineProperty(exports, name, { value: load() })[name];
  Object.defineProperty(exports, name, { enumerable: true, configurable: true, get });
}`;

/** `code` is the compiler's CommonJS, in which `export … from` alone takes this form. */
export function withLazyExports(code: string): string {
  const modules = new Map([...code.matchAll(PASSED_ON_MODULE)].map(([, variable, load]) => [variable!, load!]));
  if (modules.size === 0) return code;
  const lazy = code.replace(PASSED_ON_NAME, (whole, name: string, variable: string, member: string) =>
    modules.has(variable) ? `passOn(${name}, () => ${modules.get(variable)}.${member});` : whole,
  );
  // A default export is passed on in another form, which still needs its variable.
  const isUnused = (variable: string): boolean => lazy.split(new RegExp(`\\b${variable}\\b`)).length === 2;
  const trimmed = lazy.replace(PASSED_ON_MODULE, (whole, variable: string) => (isUnused(variable) ? "" : whole));
  return `${trimmed}\n${PASS_ON}\n`;
}
