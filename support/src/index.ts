export { errorCode, formatLocation, isUserError, messageOf, UserError } from "./errors.js";
export type { SourceLocation, UserErrorDetails } from "./errors.js";
export { packagePath, packageVersion, PULUMI_VERSION } from "./package.js";
export { Excerpt, shorten, shortenLines } from "./shorten.js";
export { closest, didYouMean } from "./suggest.js";
export { LineIndex, positionAt } from "./line-index.js";
export { decodeText, encodeText } from "./text.js";
export type { DecodedText, TextEncoding } from "./text.js";
export { lazyModule } from "./lazy.js";
