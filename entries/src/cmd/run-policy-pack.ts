// What Pulumi's own Node host starts for a policy pack's folder, when `@pulumi/pulumi` there is Purlin.
import { runPackFolder } from "@purlin/packaging/for-pulumi";
import { exitAs } from "./exit-as.js";

exitAs(runPackFolder(process.env));
