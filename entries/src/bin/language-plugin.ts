#!/usr/bin/env node
// `pulumi-language-purlin`, which the Pulumi CLI starts for `runtime: purlin`.
import { LanguageService, serveAsPlugin } from "@purlin/langhost/server";
import * as packageTools from "@purlin/packaging/for-pulumi";
import { LanguageRuntime } from "@purlin/protocol/messages";
import { implement } from "@purlin/protocol/rpc";

if (process.argv.slice(2).some((argument) => /^(-h|--help)$/.test(argument))) {
  console.log("The Pulumi CLI starts this plugin for a project with `runtime: purlin`. It is not run by hand.");
} else {
  void serveAsPlugin((address) => implement(LanguageRuntime, new LanguageService(address, packageTools)));
}
