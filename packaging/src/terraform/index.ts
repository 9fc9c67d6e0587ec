// What an import needs to know of Terraform providers.
export { takeOverProperties, type TerraformObject } from "@purlin/providers/terraform";
export { addedProviders, describeProvider, sourceFor } from "./for-import.js";
export type { AddedProvider, DescribedProvider } from "./for-import.js";
