export * from "@purlin/sdk-nodejs/dynamic";
