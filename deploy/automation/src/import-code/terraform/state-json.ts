// Opens a state file, and makes sure that it is one. No message quotes it, since it holds secrets in the clear.
import { decodeText, parseJsonObject, type JsonObject } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { createScanner } from "jsonc-parser";
import { UserError } from "../../error-codes.js";

const STATE_VERSION = 4;
const LARGEST_MEGABYTES = 256;
const LONG_NUMBER = /^-?[\d.]{16,}$/;

export const PULL = "Write the state to a file with `tofu state pull` or `terraform state pull`, and give that.";
export const REWRITE = "Run `terraform apply -refresh-only` with Terraform 1 or OpenTofu, which writes it anew.";

export function badState(file: string, problem: string, fix: string): UserError {
  return new UserError(problem, { code: "import/invalid", at: { file }, fix });
}

/** A double would round them. Providers take a number's digits as text too. */
function withLongNumbersQuoted(json: string): string {
  const scanner = createScanner(json, true);
  const pieces: string[] = [];
  let copied = 0;
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const token = json.slice(start, end);
    if (!LONG_NUMBER.test(token) || String(Number(token)) === token) continue;
    pieces.push(json.slice(copied, start), `"${token}"`);
    copied = end;
  }
  return pieces.join("") + json.slice(copied);
}

export function readStateJson(path: string, file: string): JsonObject {
  const bytes = readIfPresent(path, LARGEST_MEGABYTES);
  if (!bytes) throw badState(file, "There is no such file.", "Check the path.");
  const json = parseJsonObject(withLongNumbersQuoted(decodeText(bytes, file).text));
  if (!json) throw badState(file, "The file is not a Terraform state: it is not a JSON object.", PULL);
  if ("encryption_version" in json) throw badState(file, "The state is encrypted.", PULL);
  if ("format_version" in json) throw badState(file, "The file is what `show -json` prints, not a state.", PULL);
  if ("backend" in json) throw badState(file, "The file only names the backend that has the state.", PULL);
  const { version } = json;
  if (typeof version !== "number" || "deployment" in json) {
    throw badState(file, "The file is not a Terraform state: it has no version of that format.", PULL);
  }
  if (version === STATE_VERSION) return json;
  const problem = `The state has version ${version}, and Purlin reads version ${STATE_VERSION}.`;
  throw badState(file, problem, version < STATE_VERSION ? REWRITE : "A newer Purlin may read it.");
}
