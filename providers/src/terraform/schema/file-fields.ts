// A provider's schema does not say which strings are paths of files that it reads, so their names must.
import { isInput, type Field, type ObjectShape } from "./shapes.js";

const CONTENT_PATH = /^(source|file|filename|(source|content|file)_path|(source|zip|zip_deploy)_(file|filename))$/;
const OTHER_PATH = /_(file|filename|file_path)$/;

function isTextInput(field: Field): boolean {
  return field.shape.kind === "string" && isInput(field);
}

/** Whether an asset or an archive may stand for the path. */
export function takesFile(field: Field): boolean {
  return isTextInput(field) && (CONTENT_PATH.test(field.name) || OTHER_PATH.test(field.name));
}

/**
 * The inputs whose file is what the resource is made of. A key or a certificate is not: a new one must not replace
 * a server. Nor is a `filename` beside a `source` or a `content`, which names what the resource writes.
 */
export function contentFields({ fields }: ObjectShape): Field[] {
  const hasOtherContent = fields.some((field) => isTextInput(field) && ["source", "content"].includes(field.name));
  const isWritten = ({ name }: Field): boolean => hasOtherContent && name.startsWith("file");
  return fields.filter((field) => isTextInput(field) && CONTENT_PATH.test(field.name) && !isWritten(field));
}
