#!/usr/bin/env node
// `pulumi-language-purlin`, which the Pulumi CLI starts for `runtime: purlin`.
import "@purlin/support/fast-start";
import { LanguageRuntime } from "@purlin/protocol/messages";
import { implement } from "@purlin/protocol/rpc";
import { LanguageService } from "../server/language-runtime.js";
import { serveAsPlugin } from "../server/lifetime.js";

if (process.argv.slice(2).some((argument) => /^(-h|--help)$/.test(argument))) {
  console.log("The Pulumi CLI starts this plugin for a project with `runtime: purlin`. It is not run by hand.");
} else {
  void serveAsPlugin((engineAddress) => implement(LanguageRuntime, new LanguageService(engineAddress)));
}
