#!/usr/bin/env node
// `pulumi-resource-system`, for the Pulumi CLI. Our own engine runs the provider in its process.
import { serveProvider } from "@purlin/sdk-nodejs/provider/serve";
import { systemProvider, systemSchema } from "./index.js";

void serveProvider(systemProvider({ cwd: process.cwd(), env: process.env }), { schema: systemSchema });
