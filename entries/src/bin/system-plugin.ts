#!/usr/bin/env node
// `pulumi-resource-system`, for the Pulumi CLI.
import { serveSystemProvider } from "@purlin/providers/system";

void serveSystemProvider();
