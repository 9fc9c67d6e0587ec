// What the launcher of a published package calls to serve its provider on this copy. It is not for programs.
// This entry is loaded first, so that it does not later put inference back in place of the package's schema.
import "./provider-experimental.js";

export { servePackage } from "@purlin/packaging/packed/on-purlin";
