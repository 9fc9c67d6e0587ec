// `Construct` and `Call` run the provider's code as a small program, against the caller's resource monitor.
import { InputPropertiesError as WireInputErrors } from "@purlin/protocol/messages";
import type {
  CallRequest,
  CallResponseInit,
  CheckFailure,
  ConstructRequest,
  ConstructResponseInit,
  UrnList,
} from "@purlin/protocol/messages";
import { errorDetail, isRpcError, RpcCode, RpcError } from "@purlin/protocol/rpc";
import type { PropertyMap } from "@purlin/protocol/values";
import { InputPropertiesError, InputPropertyError, type InputPropertyErrorDetails } from "../../errors.js";
import { IN_PLUGIN } from "../../dynamic/declaration.js";
import { currentRun, describeError, runInScope, serializeInputs, serializeValue, toInputs } from "../../host/index.js";
import type { ComponentResourceOptions } from "../../resource/index.js";
import { componentOptions } from "./options.js";

type Values = Record<string, unknown>;

export function invalidInputs(message: string, errors: readonly InputPropertyErrorDetails[]): RpcError {
  return new RpcError(RpcCode.invalidArgument, message, [errorDetail(WireInputErrors, { errors })]);
}

function failureOf(errors: readonly unknown[], label: string): RpcError {
  const [first] = errors;
  if (isRpcError(first)) return first;
  if (InputPropertiesError.isInstance(first)) return invalidInputs(first.message, first.errors);
  if (InputPropertyError.isInstance(first)) return invalidInputs("", [first]);
  // With no error of its own, the engine has refused a resource and has said why.
  return new RpcError(RpcCode.unknown, errors.map(describeError).join("\n") || `${label} failed.`);
}

async function runFor<T>(
  request: ConstructRequest | CallRequest,
  engine: string | undefined,
  label: string,
  work: () => Promise<T>,
): Promise<T> {
  const { project, stack, organization, dryRun, parallel, config, configSecretKeys } = request;
  const settings = { project, stack, organization, dryRun, parallel, config, configSecretKeys };
  const outcome = await runInScope({ ...settings, monitor: request.monitorEndpoint, engine }, () => {
    currentRun().locals.set(IN_PLUGIN, true);
    return work();
  });
  if (!outcome.succeeded) throw failureOf(outcome.errors, label);
  return outcome.value as T;
}

function argumentsFrom(values: PropertyMap, dependencies: Readonly<Record<string, UrnList>>): Values {
  return toInputs(values, Object.fromEntries(Object.entries(dependencies).map(([name, { urns }]) => [name, urns])));
}

async function answerWith(values: Values, label: string): Promise<[PropertyMap, Record<string, UrnList>]> {
  const { properties, dependencies } = await serializeInputs(values, { label });
  return [properties, Object.fromEntries(Object.entries(dependencies).map(([name, urns]) => [name, { urns }]))];
}

export function runConstruct(
  request: ConstructRequest,
  engine: string | undefined,
  construct: (inputs: Values, options: ComponentResourceOptions) => Promise<{ urn: unknown; state: Values }>,
): Promise<ConstructResponseInit> {
  const label = `The component "${request.name}"`;
  return runFor(request, engine, label, async () => {
    const made = await construct(argumentsFrom(request.inputs, request.inputDependencies), componentOptions(request));
    const urn = (await serializeValue(made.urn, { label })) as string;
    const [state, stateDependencies] = await answerWith(made.state, label);
    return { urn, state, stateDependencies };
  });
}

export function runCall(
  request: CallRequest,
  engine: string | undefined,
  call: (args: Values) => Promise<{ outputs?: Values; failures?: readonly CheckFailure[] }>,
): Promise<CallResponseInit> {
  const label = `The method ${request.tok}`;
  return runFor(request, engine, label, async () => {
    const { outputs = {}, failures } = await call(argumentsFrom(request.args, request.argDependencies));
    const [result, returnDependencies] = await answerWith(outputs, label);
    return { return: result, returnDependencies, failures };
  });
}
