import type { CallRequest, CallResponseInit, ConstructRequest, ConstructResponseInit } from "@purlin/protocol/messages";
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { urnName, urnType, type Urn } from "@purlin/protocol/urn";
import { isOutputValue, isResourceReference, UNKNOWN, type PropertyMap } from "@purlin/protocol/values";
import { serializeValue } from "../../host/index.js";
import { Output } from "../../output/index.js";
import { ComponentResource } from "../../resource/index.js";
import type { ComponentClass } from "../definition.js";
import { invalidInputs, runCall, runConstruct } from "../remote/index.js";
import { conformInputs, markSchemaSecrets } from "./conform.js";
import { alsoUnderFormerNames, underCurrentNames, withFormerNames } from "./former-names.js";
import { Members } from "./members.js";
import { formerTypesOf, inputsOf, type ObjectSchema, type ResourceSchema } from "./schema.js";
import type { ServedProvider } from "./served-provider.js";

type Values = Record<string, unknown>;

const SELF = "__self__";

function namesOf(type: ObjectSchema | undefined): string[] {
  return Object.keys(type?.properties ?? {});
}

/** One Output for each declared member, also where a method returns a single Output of them all. */
function membersOf(source: unknown, type: ObjectSchema | undefined): Values {
  const read = (name: string): unknown => {
    if (!Output.isInstance<Values | undefined>(source)) return (source as Values | undefined)?.[name];
    return source.apply((values) => values?.[name]);
  };
  return Object.fromEntries(namesOf(type).map((name) => [name, read(name)]));
}

function selfUrn({ tok, args }: CallRequest): Urn {
  const given = args[SELF] ?? UNKNOWN;
  const self = isOutputValue(given) ? given.value : given;
  if (isResourceReference(self)) return self.urn;
  throw new RpcError(RpcCode.invalidArgument, `The method ${tok} was called without its component.`);
}

export class Components {
  readonly #served: ServedProvider;
  readonly #classes: Members<ComponentClass, ResourceSchema>;
  /** Methods run on the object that was constructed, so that its private fields are there. */
  readonly #instances = new Map<string, ComponentResource>();

  constructor(served: ServedProvider) {
    const { schema, definition } = served;
    this.#served = served;
    this.#classes = new Members(schema, "component", definition.components, schema.resources);
  }

  async construct(request: ConstructRequest): Promise<ConstructResponseInit> {
    const { schema: packageSchema, env, engineAddress } = this.#served;
    const { code: Component, schema } = this.#classes.get(request.type);
    const { values: inputs, failures } = conformInputs(packageSchema, inputsOf(schema), request.inputs, env);
    if (failures.length > 0) {
      const errors = failures.map(({ property, reason }) => ({ propertyPath: property, reason }));
      throw invalidInputs(`The inputs of "${request.name}" are not valid.`, errors);
    }
    const inputDependencies = underCurrentNames(schema.inputProperties, request.inputDependencies);
    const answer = await runConstruct(
      { ...request, inputs, inputDependencies },
      engineAddress,
      async (args, options) => {
        const aliases = [...(options.aliases ?? []), ...formerTypesOf(schema).map((type) => ({ type }))];
        const instance = new Component(request.name, args, { ...options, aliases });
        const urn = (await serializeValue(instance.urn, { label: request.name })) as Urn;
        this.#instances.set(urn, instance);
        return { urn, state: membersOf(instance, schema) };
      },
    );
    const state = markSchemaSecrets(packageSchema, schema, answer.state ?? {});
    return {
      ...answer,
      state: withFormerNames(packageSchema, schema, state),
      stateDependencies: alsoUnderFormerNames(schema.properties, answer.stateDependencies ?? {}),
    };
  }

  /** For a component that another process made, an object with only its registered outputs. */
  #instanceFor(urn: Urn, Component: ComponentClass, schema: ResourceSchema): Values {
    const outputs = Object.fromEntries(namesOf(schema).map((name) => [name, undefined]));
    const fromState = (): unknown => {
      return Reflect.construct(ComponentResource, [urnType(urn), urnName(urn), outputs, { urn }], Component);
    };
    return (this.#instances.get(urn) ?? fromState()) as Values;
  }

  async call(request: CallRequest): Promise<CallResponseInit> {
    const { schema: packageSchema, env, engineAddress } = this.#served;
    const { token, code: Component, schema } = this.#classes.get(request.tok.slice(0, request.tok.lastIndexOf("/")));
    const currentToken = token + request.tok.slice(request.tok.lastIndexOf("/"));
    const [name] = Object.entries(schema.methods ?? {}).find(([, listed]) => listed === currentToken) ?? [];
    const method = packageSchema.functions?.[currentToken];
    if (!name || !method) throw new RpcError(RpcCode.invalidArgument, `There is no method ${request.tok}.`);
    const urn = selfUrn(request);
    const { values, failures } = conformInputs(packageSchema, method.inputs ?? {}, request.args, env);
    if (failures.length > 0) return { failures };
    const args: PropertyMap = Object.fromEntries(Object.entries(values).filter(([key]) => key !== SELF));
    const argDependencies = underCurrentNames(method.inputs?.properties, request.argDependencies);
    const answer = await runCall({ ...request, args, argDependencies }, engineAddress, async (given) => {
      const instance = this.#instanceFor(urn, Component, schema);
      const result: unknown = await Reflect.apply(instance[name] as () => unknown, instance, [given]);
      return { outputs: membersOf(result, method.outputs) };
    });
    const { outputs = {} } = method;
    const result = markSchemaSecrets(packageSchema, outputs, answer.return ?? {});
    return {
      ...answer,
      return: withFormerNames(packageSchema, outputs, result),
      returnDependencies: alsoUnderFormerNames(outputs.properties, answer.returnDependencies ?? {}),
    };
  }
}
