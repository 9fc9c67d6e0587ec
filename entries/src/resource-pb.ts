export * from "@purlin/sdk-nodejs/interop/resource-pb";
