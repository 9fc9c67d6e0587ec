// Serves a package's provider on the published SDK, for code that was written for it.
import { createRequire } from "node:module";
import { join } from "node:path";
import { implementedComponents } from "./implemented.js";
import { refusalOf } from "./major-version.js";
import { checkHostName, listedComponents, type PackedPlugin } from "./plugin.js";

type Component = new (name: string, inputs: unknown, options: unknown) => Record<string, unknown>;
type Answer = (error: object | undefined, response?: object) => void;

interface ComponentHost {
  readonly options: { readonly name: string; readonly components: Component[] };
}

interface Experimental {
  readonly ComponentProvider: { readonly prototype: object };
  getPulumiComponents(exported: unknown): Component[];
  componentProviderHost(options: ComponentHost["options"] & { dirname: string }): Promise<void>;
}

interface ProviderService {
  readonly provider?: { version?: string };
  checkConfig(
    call: { request: { getNews(): { toJavaScript(): { version?: unknown } } | undefined } },
    answer: Answer,
  ): void;
}

interface Grpc {
  readonly Server: { prototype: { addService: (definition: object, service: ProviderService) => void } };
}

const INVALID_ARGUMENT = 3;

/** That SDK gives a provider no say in `CheckConfig`, so the service is changed as it is handed to gRPC. */
function onProviderService({ Server }: Grpc, change: (service: ProviderService) => void): void {
  const { addService } = Server.prototype;
  Server.prototype.addService = function (definition, service) {
    if (service.provider) change(service);
    addService.call(this, definition, service);
  };
}

function guardVersion(service: ProviderService, { schema }: PackedPlugin): void {
  Reflect.set(service.provider!, "version", schema.version);
  const checkConfig = service.checkConfig.bind(service);
  service.checkConfig = (call, answer) => {
    const details = refusalOf(schema, call.request.getNews()?.toJavaScript().version);
    if (details) answer({ code: INVALID_ARGUMENT, details });
    else checkConfig(call, answer);
  };
}

/** Its host reads the TypeScript source when it runs, and the package has only the schema. */
function answerFromSchema({ ComponentProvider }: Experimental, plugin: PackedPlugin): void {
  Object.assign(ComponentProvider.prototype, {
    async getSchema(this: ComponentHost) {
      checkHostName(this.options.name, plugin);
      const names = this.options.components.map(({ name }) => name);
      return JSON.stringify(implementedComponents(plugin.schema, names));
    },
    async construct(this: ComponentHost, name: string, type: string, inputs: unknown, options: unknown) {
      const className = type.slice(type.lastIndexOf(":") + 1);
      const Class = this.options.components.find((component) => component.name === className);
      if (!Class) throw new Error(`The provider ${this.options.name} has no component ${type}.`);
      const instance = new Class(name, inputs, options);
      const outputs = Object.keys(plugin.schema.resources?.[type]?.properties ?? {});
      return { urn: instance.urn, state: Object.fromEntries(outputs.map((key) => [key, instance[key]])) };
    },
  });
}

export async function serveOnPublishedSdk(plugin: PackedPlugin): Promise<void> {
  const load = createRequire(createRequire(join(plugin.folder, "package.json")).resolve("@pulumi/pulumi"));
  load("./index.js");
  const experimental = load("./provider/experimental/index.js") as Experimental;
  let isServing = false;
  onProviderService(load("@grpc/grpc-js") as Grpc, (service) => {
    isServing = true;
    guardVersion(service, plugin);
  });
  answerFromSchema(experimental, plugin);
  const exported = await plugin.load();
  if (isServing) return;
  const components = listedComponents(experimental.getPulumiComponents(exported), plugin.schema);
  if (components.length > 0) {
    await experimental.componentProviderHost({ name: plugin.schema.name, components, dirname: plugin.folder });
  } else if (typeof exported === "function") {
    await exported();
  }
}
