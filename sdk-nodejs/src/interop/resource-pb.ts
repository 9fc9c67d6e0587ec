// `@pulumi/pulumi/proto/resource_pb`, as far as older parameterized packages use it to register themselves.
import * as messages from "@purlin/protocol/messages";
import { encode } from "@purlin/protocol/wire";

export class Parameterization {
  /** @internal */
  readonly fields: { name?: string; version?: string; value?: Uint8Array } = {};

  setName(name: string): void {
    this.fields.name = name;
  }

  setVersion(version: string): void {
    this.fields.version = version;
  }

  setValue(value: Uint8Array): void {
    this.fields.value = value;
  }
}

export class RegisterPackageRequest {
  /** @internal */
  fields: messages.RegisterPackageRequestInit = {};

  setName(name: string): void {
    this.fields = { ...this.fields, name };
  }

  setVersion(version: string): void {
    this.fields = { ...this.fields, version };
  }

  setDownloadUrl(downloadUrl: string): void {
    this.fields = { ...this.fields, downloadUrl };
  }

  setParameterization({ fields }: Parameterization): void {
    this.fields = { ...this.fields, parameterization: fields };
  }

  serializeBinary(): Uint8Array {
    return encode(messages.RegisterPackageRequest, this.fields);
  }
}
