import type * as Yaml from "yaml";
import { lazyModule } from "../lazy.js";

export const yaml: typeof Yaml = lazyModule(() => require("yaml") as typeof Yaml);
