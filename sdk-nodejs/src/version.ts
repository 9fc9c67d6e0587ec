import { PULUMI_VERSION } from "@purlin/support";

/** The release of `@pulumi/pulumi` whose API this SDK has. */
export const version: string = PULUMI_VERSION;
