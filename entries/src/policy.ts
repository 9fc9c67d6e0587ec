export * from "@purlin/sdk-nodejs/policy";
