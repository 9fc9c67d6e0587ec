export * from "@purlin/generated/system";
