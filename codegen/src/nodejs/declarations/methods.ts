import type { InlineObject, ProviderFunction } from "@purlin/schema";
import { liftedField, resultObject } from "../../analysis/methods.js";
import type { Form } from "../../analysis/type-uses.js";
import { upperFirst } from "../../text/letter-case.js";
import { NameScope } from "../../text/name-scope.js";
import type { ResourceLayout } from "../layout/members.js";
import type { DeclarationFile } from "./file.js";
import { writeInterface } from "./interfaces.js";
import { propertyType, typeText } from "./types.js";

/** The methods of one class, and the namespace beside it that holds their arguments and results. */
export class MethodDeclarations {
  private readonly interfaces: string[] = [];
  private readonly interfaceNames: NameScope;

  constructor(
    private readonly file: DeclarationFile,
    private readonly owner: ResourceLayout,
  ) {
    this.interfaceNames = new NameScope([owner.name]);
  }

  writeSignatures(): void {
    for (const [index, { function: method }] of this.owner.resource.methods.entries()) {
      const name = this.owner.methodNames[index]!;
      this.file.doc(method);
      this.file.line(`${name}(${this.parameter(name, method)}): ${this.resultType(name, method)};`);
    }
  }

  writeNamespace(): void {
    const { file, interfaces } = this;
    if (interfaces.length === 0) return;
    file.gap();
    file.block(`export declare namespace ${this.owner.name} {`, () => {
      for (const text of interfaces) {
        file.gap();
        file.insert(text);
      }
    });
  }

  /** Gives the qualified name of a new interface in the namespace. */
  private addInterface(wanted: string, object: InlineObject, form: Form): string {
    const { file } = this;
    const name = this.interfaceNames.claim(upperFirst(wanted));
    const options = { readonly: form === "output" };
    this.interfaces.push(file.capture(() => writeInterface(file, name, object, form, options)));
    return `${this.owner.name}.${name}`;
  }

  private parameter(name: string, { inputs }: ProviderFunction): string {
    if (!inputs?.properties.length) return "";
    const needsArgs = inputs.properties.some(({ required }) => required);
    return `args${needsArgs ? "" : "?"}: ${this.addInterface(`${name}Args`, inputs, "args")}`;
  }

  private resultType(name: string, method: ProviderFunction): string {
    const { file } = this;
    const { result } = method;
    if (!result) return "void";
    const object = resultObject(method);
    const lifted = liftedField(method, file.layout.model.language.nodejs);
    let type = object ? this.addInterface(`${name}Result`, object, "output") : "";
    if (lifted) type = propertyType(file, lifted, "output", !lifted.required);
    if (!object && result.kind === "value") type = typeText(file, result.type, "output");
    const promise = this.owner.name === "Promise" ? "globalThis.Promise" : "Promise";
    return `${result.plain ? promise : `${file.sdk}.Output`}<${type}>`;
  }
}
