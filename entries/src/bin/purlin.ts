#!/usr/bin/env node
import nodeModule from "node:module";

// Node 22 and later can keep compiled code between runs. It has to be asked before that code is loaded.
(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();

void import("@purlin/cli").then(({ main }) => main());
