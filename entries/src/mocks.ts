export * from "@purlin/sdk-nodejs/mocks";
