// `meta.moduleFormat` is a regular expression of Go's, whose engine takes linear time on any pattern.
import { lazyModule, messageOf, shorten } from "@purlin/support";
import type * as Re2 from "re2js";
import { Path } from "../diagnostics.js";
import type { PackageSpec } from "../spec.js";
import type { Report } from "./context.js";

/** From the module as a token has it to the module of the SDK. */
export type ModuleFormat = (written: string) => string;

const LONGEST_FORMAT = 500;
const AT = Path.root.to("meta").to("moduleFormat");
const re2 = lazyModule(() => require("re2js") as typeof Re2);

/** Nearly every schema has one of these, and need not wait for the engine to load. */
const USUAL_FORMATS = new Map<string, ModuleFormat>([
  ["", (written) => written],
  ["(.*)", (written) => written],
  ["(.*)(?:/[^/]*)", (written) => written.slice(0, Math.max(0, written.lastIndexOf("/")))],
]);

function compile(format: string): ModuleFormat {
  const pattern = re2.RE2JS.compile(format);
  return (written) => {
    const matcher = pattern.matcher(written);
    return (matcher.find() && matcher.groupCount() > 0 && matcher.group(1)) || "";
  };
}

export function moduleFormatOf({ meta }: PackageSpec, report: Report): ModuleFormat {
  const format = meta?.moduleFormat ?? "";
  const usual = USUAL_FORMATS.get(format);
  if (usual) return usual;
  const fix = 'Write one whose first group is the module, such as "(.*)(?:/[^/]*)".';
  try {
    if (format.length <= LONGEST_FORMAT) return compile(format);
    report("schema/limit", AT, `"moduleFormat" is longer than ${LONGEST_FORMAT} characters.`, fix);
  } catch (error) {
    const message = `"moduleFormat" is not a regular expression of Go's: ${shorten(messageOf(error), 200)}.`;
    report("schema/invalid-module-format", AT, message, fix);
  }
  return (written) => written;
}
