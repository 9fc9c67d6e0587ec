// Users' mistakes.
export { CallersError, errorCode, formatLocation, isUserError, messageOf, reword, userErrorClass } from "./errors.js";
export type { SourceLocation, UserError, UserErrorClass, UserErrorDetails } from "./errors.js";
export { MEGABYTE, SETTINGS_LIMITS, TOO_LARGE, findDeepNesting, tooManyBytes, type InputLimits } from "./limits.js";
export { checkName, isValidName } from "./names.js";
export { Excerpt, shorten, shortenLines } from "./shorten.js";
export { closest, didYouMean, isSlipFor } from "./suggest.js";

// Text and JSON. Files, child processes and YAML have entries of their own.
export { escapeControls } from "./control-characters.js";
export { checkJson } from "./json-syntax.js";
export {
  escapeInJson,
  isObject,
  ownField,
  parseJsonObject,
  parseSmallObject,
  stringifyExact,
  type JsonObject,
} from "./json.js";
export { LineIndex, positionAt } from "./line-index.js";
export { TextIndex, hashOfSpan, type Span } from "./text-index.js";
export { decodeText, encodeText } from "./text.js";
export type { DecodedText, TextEncoding } from "./text.js";

// The environment, and this package.
export { ancestors, portableRelative, repositoryRoot } from "./paths.js";
export {
  backendSwitch,
  FILE_LOG_VARIABLE,
  isTruthy,
  pulumiHome,
  userHome,
  type Env,
  type StateContext,
} from "./environment.js";
export { findOptionalPackage, loadOptionalPackage, resolveFrom } from "./optional-packages.js";
export { howToReportBugs, packagePath, packageVersion, PULUMI_VERSION, requirePackageFiles } from "./package.js";

// Scheduling.
export { lazyModule } from "./lazy.js";
export { Limiter } from "./limiter.js";
