import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { definitions } from "./meta-schema.js";

export function prebuild(): void {
  // `verbose` puts the allowed keys on each error, for "did you mean".
  const options = { allErrors: true, allowUnionTypes: true, verbose: true, messages: false, inlineRefs: false };
  const ajv = new Ajv({ ...options, code: { source: true } });
  for (const [name, definition] of Object.entries(definitions)) ajv.addSchema(definition, name);
  const code = standaloneCode(ajv, {
    validatePackage: "package",
    validateType: "namedType",
    validateResource: "resource",
    validateFunction: "function",
  });
  writeFileSync(join(__dirname, "../src/bind/validators.built.js"), code);
}
