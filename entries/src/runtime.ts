export * from "@purlin/sdk-nodejs/runtime";
