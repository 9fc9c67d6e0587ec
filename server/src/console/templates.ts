// Handlebars escapes every value. No template uses its triple braces, so users' text stays text.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import Handlebars from "handlebars";
import { ASSET_PATHS } from "./assets.js";

const FOLDER = join(__dirname, "templates");
const engine = Handlebars.create();

function compile(...path: string[]): Handlebars.TemplateDelegate {
  // Indenting a partial would indent the text of each `pre` in it.
  return engine.compile(readFileSync(join(FOLDER, ...path), "utf8"), { preventIndent: true });
}

for (const file of readdirSync(join(FOLDER, "parts"))) {
  engine.registerPartial(basename(file, ".hbs"), compile("parts", file));
}

/** `variables` are reached as `@name`, from any depth of the template. */
export function template<View extends object>(name: string): (view: View, variables?: object) => string {
  const render = compile(`${name}.hbs`);
  return (view, variables) => render(view, { data: { ...variables, assets: ASSET_PATHS } });
}
