// What the Pulumi CLI starts for a provider's folder, when `@pulumi/pulumi` there is Purlin.
import { runSourcePlugin } from "@purlin/packaging/plugins/run-source";

const [folder = ".", ...args] = process.argv.slice(2);
runSourcePlugin(folder, args, process.env).on("exit", (code) => process.exit(code ?? 1));
