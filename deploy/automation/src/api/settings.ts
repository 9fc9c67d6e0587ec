// The shapes of project and stack files, config and tags.

export type ProjectRuntime = "nodejs" | "go" | "python" | "dotnet";

export interface ProjectRuntimeInfo {
  name: string;
  options?: { [key: string]: any };
}

export interface ProjectTemplateConfigValue {
  description?: string;
  default?: string;
  secret?: boolean;
}

export interface ProjectTemplate {
  description?: string;
  quickstart?: string;
  config?: { [key: string]: ProjectTemplateConfigValue };
  important?: boolean;
}

export interface ProjectBackend {
  url?: string;
}

/** The content of `Pulumi.yaml`. */
export interface ProjectSettings {
  name: string;
  runtime?: ProjectRuntimeInfo | ProjectRuntime;
  main?: string;
  description?: string;
  author?: string;
  website?: string;
  license?: string;
  config?: string;
  template?: ProjectTemplate;
  backend?: ProjectBackend;
}

export interface StackSettingsSecureConfigValue {
  secure: string;
}

export type StackSettingsConfigValue = any;

/** The content of `Pulumi.<stack>.yaml`. */
export interface StackSettings {
  secretsProvider?: string;
  encryptedKey?: string;
  encryptionSalt?: string;
  config?: { [key: string]: StackSettingsConfigValue };
}

export interface ConfigValue {
  value: string;
  secret?: boolean;
}

export type ConfigMap = { [key: string]: ConfigValue };

export type TagMap = { [key: string]: string };
