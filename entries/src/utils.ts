export * from "@purlin/sdk-nodejs/utils";
