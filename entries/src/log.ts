export * from "@purlin/sdk-nodejs/log";
