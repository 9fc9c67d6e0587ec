// The entry of the package `purlin-server`, which `purlin serve` loads.
import { packageVersion } from "@purlin/support";
import { backUp, restore } from "./operations/backup.js";
import { rotateMasterKey } from "./operations/rotate-key.js";
import type { ServerPackage } from "./options.js";
import { startServer } from "./start.js";

export const server: ServerPackage = { version: packageVersion(), startServer, backUp, restore, rotateMasterKey };
