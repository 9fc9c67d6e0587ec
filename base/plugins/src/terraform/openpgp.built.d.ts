export * from "openpgp";
