// What Pulumi's own Node host starts for a provider's folder, when `@pulumi/pulumi` there is Purlin.
import { runProviderFolder } from "@purlin/packaging/for-pulumi";
import { exitAs } from "./exit-as.js";

exitAs(runProviderFolder(process.argv.slice(2), process.env));
