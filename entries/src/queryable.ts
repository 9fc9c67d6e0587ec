export * from "@purlin/sdk-nodejs/queryable";
