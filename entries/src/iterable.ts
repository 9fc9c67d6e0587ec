export * from "@purlin/sdk-nodejs/iterable";
