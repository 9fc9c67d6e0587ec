import { messageOf } from "@purlin/support";
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document, type Pair } from "yaml";
import { keysOf } from "../diagnostics.js";
import { isTooDeep, tooDeep, unreadable, type Position, type SchemaDocument } from "./document.js";

const MOST_ALIAS_USES = 10_000;

function keyText({ key }: Pair): string {
  return String(isScalar(key) ? key.value : key);
}

function offsetOf(document: Document, pointer: string): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of keysOf(pointer)) {
    if (isAlias(node)) node = node.resolve(document);
    const pair: Pair | undefined = isMap(node) ? node.items.find((item) => keyText(item) === key) : undefined;
    const start: unknown = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(start) || !start.range) break;
    offset = start.range[0];
    node = pair ? pair.value : start;
  }
  return offset;
}

function toValue(document: Document, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIAS_USES });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(file);
    throw unreadable(file, {
      message: `The file is not valid YAML: ${messageOf(error)}.`,
      fix: `Define each anchor before its aliases, and let them expand at most ${MOST_ALIAS_USES} times.`,
    });
  }
}

export function readYaml(text: string, file: string): SchemaDocument {
  const lineCounter = new LineCounter();
  const positionAt = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };
  let document: Document;
  try {
    document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: "error" });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(file) : error;
  }
  const [fault] = document.errors;
  if (fault?.code === "RESOURCE_EXHAUSTION") throw tooDeep(file, positionAt(fault.pos[0]));
  if (fault) {
    throw unreadable(file, {
      message: `The file is not valid YAML: ${fault.message.replace(/[.;] ?(please .*)?$/, "")}.`,
      fix: "Check the indentation, quotes and keys here. A schema is one document.",
      position: positionAt(fault.pos[0]),
    });
  }
  const value = toValue(document, file);
  if (isTooDeep(value)) throw tooDeep(file);
  return {
    file,
    value,
    locate: (pointers) => new Map(pointers.map((pointer) => [pointer, positionAt(offsetOf(document, pointer))])),
    // YAML refuses them while parsing.
    duplicateKeys: () => [],
  };
}
