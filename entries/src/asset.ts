export * from "@purlin/sdk-nodejs/asset";
