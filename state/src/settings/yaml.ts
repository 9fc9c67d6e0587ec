import type * as Yaml from "yaml";
import { lazyModule } from "@purlin/support";

export const yaml: typeof Yaml = lazyModule(() => require("yaml") as typeof Yaml);
