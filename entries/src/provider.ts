export * from "@purlin/sdk-nodejs/provider";
