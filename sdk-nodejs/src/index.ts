// What `purlin` exports. `export import` gives plain properties, which a test can replace with a spy.
import * as outputs from "./output/index.js";
import * as combine from "./output/combine.js";
import * as resources from "./resource/index.js";
import * as settings from "./runtime/settings.js";
import * as config from "./config.js";
import * as references from "./stack-reference.js";

export import Output = outputs.Output;
export import output = outputs.output;
export import secret = outputs.secret;
export import unsecret = outputs.unsecret;
export import isSecret = outputs.isSecret;
export import deferredOutput = outputs.deferredOutput;
export import recover = outputs.recover;
export import getAllResources = outputs.getAllResources;
export import unknown = outputs.unknown;
export import isUnknown = outputs.isUnknown;
export import containsUnknowns = outputs.containsUnknowns;

export import all = combine.all;
export import concat = combine.concat;
export import interpolate = combine.interpolate;
export import jsonParse = combine.jsonParse;
export import jsonStringify = combine.jsonStringify;

export import Resource = resources.Resource;
export import CustomResource = resources.CustomResource;
export import ComponentResource = resources.ComponentResource;
export import ProviderResource = resources.ProviderResource;
export import DependencyResource = resources.DependencyResource;
export import DependencyProviderResource = resources.DependencyProviderResource;
export import ResourceHook = resources.ResourceHook;
export import ErrorHook = resources.ErrorHook;
export import rootStackResource = resources.rootStackResource;
export import mergeOptions = resources.mergeOptions;
export import createUrn = resources.createUrn;
export import allAliases = resources.allAliases;
export import resourceName = resources.resourceName;
export import resourceType = resources.resourceType;

export import getOrganization = settings.getOrganization;
export import getProject = settings.getProject;
export import getStack = settings.getStack;
export import getRootDirectory = settings.getRootDirectory;
export import requirePulumiVersion = settings.requirePulumiVersion;

export import Config = config.Config;

export import StackReference = references.StackReference;

export * from "./errors.js";
export * from "./stash.js";
export type { NumberConfigOptions, StringConfigOptions } from "./config.js";
export * from "./invoke-options.js";
export type {
  Input,
  Inputs,
  Lifted,
  LiftedArray,
  LiftedObject,
  OutputConstructor,
  OutputInstance,
  Unwrap,
  UnwrappedArray,
  UnwrappedObject,
  UnwrapSimple,
} from "./output/types.js";
export type {
  ErrorHookArgs,
  ErrorHookFunction,
  ResourceHookArgs,
  ResourceHookBinding,
  ResourceHookFunction,
  ResourceHookOptions,
} from "./resource/hooks.js";
export type * from "./resource/options.js";
export type * from "./resource/state-migrations.js";
export type { StackReferenceArgs, StackReferenceOutputDetails } from "./stack-reference.js";

export * as asset from "./asset/index.js";
export * as iterable from "./iterable.js";
export * as log from "./log/index.js";
export * as runtime from "./runtime/index.js";
export * as utils from "./utils.js";
