// A project on a backend, and one stack of it. Deployments are in ./operations, and the public API in ./api.
export { describeSetup, type About } from "./about.js";
export { login, logout, whoAmI, type LoginTarget } from "./login/index.js";
export { Workspace, type StackSession } from "./workspace/index.js";

// Config.
export {
  VALUE_TYPES,
  copyConfig,
  getConfig,
  listConfig,
  parseConfigJson,
  refreshConfig,
  removeConfig,
  setConfig,
  type ConfigAssignment,
} from "./config/index.js";

// Stacks, and edits of their state.
export { editState, moveState } from "./stacks/edit.js";
export { deleteResources } from "./stacks/edits/delete.js";
export { markResources } from "./stacks/edits/mark.js";
export { renameResource } from "./stacks/edits/rename.js";
export { renderGraph } from "./stacks/graph.js";
export { listStacks, type StackSummary } from "./stacks/list.js";
export { initStack, removeStack } from "./stacks/manage.js";
export { plainOutputs, stackOutputs, type StackOutput } from "./stacks/outputs.js";
export { warningAboutReaders } from "./stacks/readers.js";
export { renameStack } from "./stacks/rename.js";
export { describeResource, listResources } from "./stacks/resources.js";
export { withMaskedIds } from "./stacks/shown-ids.js";
export { getTag, removeTag, setTag } from "./stacks/tags.js";
export { exportStack, exportText, importStack } from "./stacks/transfer.js";
export { resourceRows } from "./stacks/tree.js";
export { configKeysOf, resourceNamesOf } from "./stacks/words.js";

// History, repair, and a change of key.
export { changeSecretsProvider } from "./recovery/change-key.js";
export { stackHistory, type UpdateInfo } from "./recovery/history.js";
export { repairState } from "./recovery/repair.js";
export { restoreStack, type RestoreEffect } from "./recovery/restore.js";
export { decodePassphrase } from "@purlin/state";
