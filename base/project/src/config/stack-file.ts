import { extname, join } from "node:path";
import { cloudProvider, isPassphraseUrl, passphraseProvider, providerField } from "@purlin/protocol/secrets-providers";
import type { SecretsProvider } from "@purlin/protocol/secrets-providers";
import { isObject, type SourceLocation } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { isFile, SETTINGS_EXTENSIONS } from "../project/find.js";
import type { Project } from "../project/model.js";
import { Field, SettingsFile, type ValuePath } from "../settings/index.js";
import { valueAt } from "../settings/value-path.js";
import { fullKey } from "./keys.js";
import type { ConfigMap, ConfigValue } from "./model.js";
import { isSecure } from "./values.js";

const SECTIONS = ["config", "encryptionsalt", "secretsprovider", "encryptedkey", "environment"];

type ProjectPlace = Pick<Project, "name" | "file" | "stackConfigDir">;

/** It has the project file's extension, unless a file with another exists. */
export function stackFilePath(project: ProjectPlace, stackName: string): string {
  const extensions = [extname(project.file), ...SETTINGS_EXTENSIONS];
  const paths = extensions.map((extension) => join(project.stackConfigDir, `Pulumi.${stackName}${extension}`));
  return paths.find(isFile) ?? paths[0]!;
}

/** `Pulumi.<stack>.yaml`. Keys are full ones here, however the file spells them. */
export class StackFile {
  /** How the file spells each key, by its full name. */
  private readonly spellings = new Map<string, string>();

  private constructor(
    private readonly file: SettingsFile,
    private readonly project: string,
  ) {
    this.validate();
  }

  static open(project: ProjectPlace, stackName: string, explicitPath?: string): StackFile {
    return new StackFile(SettingsFile.read(explicitPath ?? stackFilePath(project, stackName)), project.name);
  }

  /** Reads the file, awaits `change` and saves, while nobody else can change it. */
  static edit<Result>(
    project: ProjectPlace,
    stackName: string,
    explicitPath: string | undefined,
    change: (file: StackFile) => Result | Promise<Result>,
  ): Promise<Result> {
    const path = explicitPath ?? stackFilePath(project, stackName);
    return SettingsFile.edit(path, (file) => change(new StackFile(file, project.name)));
  }

  get path(): string {
    return this.file.path;
  }

  get exists(): boolean {
    return this.file.exists;
  }

  get config(): ConfigMap {
    const section = this.top.get("config").map();
    return new Map(Object.entries(section).map(([key, value]) => [fullKey(key, this.project), value as ConfigValue]));
  }

  /** The key service that the file asks for, even if no key has been made with it yet. */
  get secretsProviderUrl(): string | undefined {
    const url = this.top.get("secretsprovider").text();
    return isPassphraseUrl(url) || url === "service" ? undefined : url;
  }

  get secretsProvider(): SecretsProvider | undefined {
    const url = this.secretsProviderUrl;
    const key = this.top.get(url ? "encryptedkey" : "encryptionsalt").text();
    if (!key) return undefined;
    return url ? cloudProvider(url, key) : passphraseProvider(key);
  }

  setSecretsProvider(provider: SecretsProvider): void {
    if (provider.type === "cloud") {
      this.file.set(["secretsprovider"], providerField(provider, "url"));
      this.file.set(["encryptedkey"], providerField(provider, "encryptedkey"));
      this.file.remove(["encryptionsalt"]);
    } else if (provider.type === "service") {
      // As in Pulumi, a file that names no key is under the service's.
      for (const field of ["secretsprovider", "encryptedkey", "encryptionsalt"]) this.file.remove([field]);
    } else {
      this.file.set(["encryptionsalt"], providerField(provider, "salt"));
      if (this.secretsProviderUrl) this.file.remove(["secretsprovider"]);
      this.file.remove(["encryptedkey"]);
    }
  }

  locate(key: string, path: ValuePath = []): SourceLocation {
    return this.file.locate(this.pathOf(key, path));
  }

  get(key: string, path: ValuePath = []): ConfigValue | undefined {
    return valueAt(this.file.value, this.pathOf(key, path)) as ConfigValue | undefined;
  }

  set(key: string, path: ValuePath, value: ConfigValue): void {
    this.file.set(this.pathOf(key, path), value);
  }

  remove(key: string, path: ValuePath = []): void {
    this.file.remove(this.pathOf(key, path));
  }

  /** Replaces each ciphertext where it stands, so that comments and anchors around it stay. */
  rewriteSecrets(convert: (ciphertext: string, at: SourceLocation) => string): void {
    // An alias must get the same ciphertext as its anchor, or it could not stay an alias.
    const converted = new Map<string, string>();
    const visit = (path: ValuePath): void => {
      const value = valueAt(this.file.value, path);
      if (isSecure(value)) {
        const ciphertext = converted.get(value.secure) ?? convert(value.secure, this.file.locate(path));
        converted.set(value.secure, ciphertext);
        this.file.set([...path, "secure"], ciphertext);
      } else if (Array.isArray(value)) {
        for (const index of value.keys()) visit([...path, index]);
      } else if (isObject(value)) {
        for (const key of Object.keys(value)) visit([...path, key]);
      }
    };
    visit(["config"]);
  }

  save(): Promise<void> {
    return this.file.save();
  }

  private get top(): Field {
    return new Field(this.file, "config/invalid");
  }

  private pathOf(key: string, path: ValuePath): ValuePath {
    return ["config", this.spellings.get(key) ?? key, ...path];
  }

  private validate(): void {
    const { top } = this;
    for (const [name, field] of top.entries()) {
      if (name.includes(":")) throw field.error("is outside `config:`.", "Indent it under `config:`.");
    }
    top.rejectSlips(SECTIONS);
    const environment = top.get("environment");
    if (Object.keys(environment.value ?? {}).length > 0) {
      throw environment.error(
        "needs Pulumi Cloud's environments, which Purlin does not read.",
        "Put the values under `config:`.",
      );
    }
    for (const [name, field] of top.get("config").entries()) {
      const key = fullKey(name, this.project, field.at);
      if (this.spellings.has(key)) {
        throw new UserError(`The key ${key} is set twice.`, { code: "config/invalid", at: field.at });
      }
      this.spellings.set(key, name);
    }
  }
}
