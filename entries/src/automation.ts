export * from "@purlin/automation/api";
