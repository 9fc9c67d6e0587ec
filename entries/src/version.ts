export * from "@purlin/sdk-nodejs/version";
