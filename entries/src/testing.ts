import { useSchemaInference } from "@purlin/sdk-nodejs/provider/testing";

export * from "@purlin/sdk-nodejs/testing";
export { testProvider } from "@purlin/sdk-nodejs/provider/testing";
export type * from "@purlin/sdk-nodejs/provider/testing/types";

useSchemaInference(async (folder) => (await import("@purlin/packaging/inference")).inferProvider(folder));
