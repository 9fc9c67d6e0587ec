// What assets and archives hold. The engine hashes it, and the Terraform bridge writes it to files.
export { archiveAsZip, archiveBytes } from "./archives.js";
export { digestOf, LEFT_OUT, openAsset, type Chunks } from "./contents.js";
