import { useInference } from "@purlin/sdk-nodejs/provider/hosting";

export * from "@purlin/sdk-nodejs/provider/experimental";

useInference(() => require("@purlin/packaging/inference"));
