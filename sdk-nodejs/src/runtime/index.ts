// `export import` gives plain properties, which a test can replace with a spy.
import "../wiring.js";
import * as settings from "./settings.js";
import * as config from "./config.js";
import * as exists from "./exists.js";
import * as invokes from "./invoke.js";

export import isDryRun = settings.isDryRun;
export import getOrganization = settings.getOrganization;
export import getProject = settings.getProject;
export import getStack = settings.getStack;
export import getRootDirectory = settings.getRootDirectory;
export import hasEngine = settings.hasEngine;
export import hasMonitor = settings.hasMonitor;
export import getMonitor = settings.getMonitor;
export import requirePulumiVersion = settings.requirePulumiVersion;
export import registerPackage = settings.registerPackage;
export import supportsParameterization = settings.supportsParameterization;
export import rpcKeepAlive = settings.rpcKeepAlive;
export import waitForRPCs = settings.waitForRPCs;
export import disconnect = settings.disconnect;

export import allConfig = config.allConfig;
export import getConfig = config.getConfig;
export import setAllConfig = config.setAllConfig;
export import setConfig = config.setConfig;

export import invoke = invokes.invoke;
export import invokeOutput = invokes.invokeOutput;
export import invokeSingle = invokes.invokeSingle;
export import invokeSingleOutput = invokes.invokeSingleOutput;
export import call = invokes.call;
export import callSingle = invokes.callSingle;

export import existsResource = exists.existsResource;

export type { RegisterPackageArgs } from "./settings.js";
export { registerErrorHook, registerResourceHook } from "../callbacks/hooks.js";
export {
  getResourceModule,
  getResourcePackage,
  registerResourceModule,
  registerResourcePackage,
  type ResourceModule,
  type ResourcePackage,
} from "../marshal/registry.js";
export { setMockOptions, setMocks } from "../mocks/index.js";
export type { MockCallArgs, MockCallResult, MockResourceArgs, MockResourceResult, Mocks } from "../mocks/types.js";
export { registerResourceOutputs } from "../registration/outputs.js";
export * from "./closures.js";
export * from "./rpc.js";
export * from "./stack.js";
