// Hands the lowest layers of the SDK the two things that they call and that are built on top of them.
// Every file through which a program can make a resource or call the engine imports this one.
import { registerResourceOutputs } from "./registration/outputs.js";
import { startResource } from "./registration/start.js";
import { useRegistrar } from "./resource/resource.js";
import { useMockMonitor } from "./scope/current.js";

useRegistrar({ start: startResource, finish: registerResourceOutputs });
useMockMonitor(async (scope, state) => (await import("./mocks/monitor.js")).mockMonitor(scope, state));
