export * from "@purlin/sdk-nodejs/testing";
