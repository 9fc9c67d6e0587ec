// One plugin process, and everything that it serves.
import type { CheckRequest, CheckResponseInit } from "@purlin/protocol/messages";
import { urnType, type Urn } from "@purlin/protocol/urn";
import { containsUnknown, someValue, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import type { TerraformPlugin } from "../plugin/start.js";
import type { MemberSchema, ProviderSchema } from "../schema/shapes.js";
import { packageTokens, type PackageTokens } from "../schema/tokens.js";
import { fromProperties, type Converted, type Problem } from "../values/from-properties.js";
import { markSensitive, withoutWriteOnly } from "../values/inputs.js";
import { keepSecrets, maskSecrets, secretTexts } from "../values/secrets.js";
import { encodeValue } from "../values/wire.js";
import { AssetFiles } from "./asset-files.js";
import { withAutoName } from "./auto-name.js";
import { CLIENT_ABILITIES, MemberCalls } from "./calls.js";
import { describeProblem, sortDiagnostics, toFailure, type Reporting } from "./diagnostics.js";
import type { Resource } from "./resource.js";
import { parseSettings, settingsConfig } from "./settings.js";
import type { WorkingFolder } from "./working-folder.js";

/** Providers put it in their user agents, and some refuse old versions. This one brought resource identities. */
const TERRAFORM_VERSION = "1.12.0";

export interface LoadedProvider {
  readonly name: string;
  readonly version: string;
  readonly plugin: TerraformPlugin;
  readonly schema: ProviderSchema;
  readonly folder: WorkingFolder;
}

/** `urn` is empty for a warning about no resource in particular. */
export type Warn = (urn: string, message: string) => void;

export class BridgedProvider {
  /** False in a preview whose provider has settings that are not known yet. */
  isConfigured = false;
  readonly assets: AssetFiles;
  private readonly tokens: PackageTokens;
  private readonly members = new Map<string, MemberSchema>();
  /** Write-only values stay here between `check` and the change, so that the engine never sees them again. */
  private readonly fullInputs = new Map<string, PropertyMap>();
  private readonly unnamedTypes = new Set<string>();
  private settings: PropertyMap = {};

  constructor(
    readonly provider: LoadedProvider,
    private readonly warn: Warn,
  ) {
    this.assets = new AssetFiles(provider.folder.cwd);
    this.tokens = packageTokens(provider.name, provider.schema);
  }

  async checkSettings({ urn, news }: CheckRequest): Promise<CheckResponseInit> {
    const settings = parseSettings(this.provider.schema.settings, news);
    const { problems } = await this.validateSettings(urn, settings);
    return { inputs: keepSecrets(news, settings), failures: problems.map(toFailure) };
  }

  async configure(urn: string, inputs: PropertyMap): Promise<void> {
    const { plugin, schema } = this.provider;
    const settings = parseSettings(schema.settings, inputs);
    // Given an unknown endpoint or account, providers fall back on their defaults and would talk to the wrong one.
    if (containsUnknown(settings)) return;
    // A destroy or a refresh has not checked them, and the variables that filled them in may be gone.
    const { config, problems } = await this.validateSettings(urn, settings);
    this.refuseSettings(problems);
    this.settings = settings;
    const { diagnostics } = await plugin.client.configureProvider({
      terraformVersion: TERRAFORM_VERSION,
      config: encodeValue(schema.settings, config),
      abilities: CLIENT_ABILITIES,
    });
    this.refuseSettings(sortDiagnostics(schema.settings, diagnostics, this.reporting(urn, settings)));
    this.isConfigured = true;
  }

  async check(request: CheckRequest): Promise<CheckResponseInit> {
    const member = this.member("resource", urnType(request.urn as Urn));
    const named = withAutoName(member.shape, request, (why) => this.explainNaming(request.urn, member, why));
    const full = markSensitive(member.shape, named);
    const inputs = withoutWriteOnly(member.shape, full);
    if (valuesEqual(inputs, full)) this.fullInputs.delete(request.urn);
    else this.fullInputs.set(request.urn, full);
    const { config, problems } = fromProperties(member.shape, full);
    const failures = problems.length > 0 ? problems : await this.calls(member, request.urn, full).validate(config);
    return { inputs, failures: failures.map(toFailure) };
  }

  /** The secrets in `inputs` and in `saved` are kept out of messages. */
  resource(urn: string, inputs: PropertyMap, saved: PropertyMap = {}): Resource {
    const fullInputs = this.fullInputs.get(urn);
    const member = this.member("resource", urnType(urn as Urn));
    return { calls: this.calls(member, urn, fullInputs ?? inputs, saved), fullInputs };
  }

  dataSource(token: string, given: PropertyMap): { calls: MemberCalls; args: PropertyMap } {
    const member = this.member("dataSource", token);
    const args = markSensitive(member.shape, given);
    return { calls: this.calls(member, "", args), args };
  }

  /** Once for each type, since a rule for all providers meets many resources that have no name. */
  private explainNaming(urn: string, { name }: MemberSchema, why: string): void {
    if (this.unnamedTypes.has(name)) return;
    this.unnamedTypes.add(name);
    this.warn(urn, `pulumi:autonaming does not apply to ${urnType(urn as Urn)}, because ${why}.`);
  }

  private async validateSettings(urn: string, settings: PropertyMap): Promise<Converted> {
    const { plugin, schema } = this.provider;
    const { config, problems } = settingsConfig(schema.settings, settings);
    if (problems.length > 0) return { config, problems };
    const reply = await plugin.client.validateProviderConfig({ config: encodeValue(schema.settings, config) });
    return { config, problems: sortDiagnostics(schema.settings, reply.diagnostics, this.reporting(urn, settings)) };
  }

  private refuseSettings(problems: readonly Problem[]): void {
    if (problems.length === 0) return;
    const { name } = this.provider;
    throw new UserError(`The provider ${name} refused its settings:\n${problems.map(describeProblem).join("\n")}`, {
      code: "terraform/bad-settings",
      fix: `Set them with \`purlin config set ${name}:NAME VALUE\`, or pass them to \`new Provider(...)\`.`,
    });
  }

  private reporting(urn: string, inputs: PropertyMap, saved: PropertyMap = {}): Reporting {
    return {
      secrets: secretTexts(inputs, this.settings),
      mask: (text) => maskSecrets(text, secretTexts(inputs, saved, this.settings)),
      isInValue: (word) =>
        someValue([inputs, this.settings], (value) => typeof value === "string" && value.includes(word)),
      warn: (text) => this.warn(urn, text),
    };
  }

  private calls(member: MemberSchema, urn: string, inputs: PropertyMap, saved?: PropertyMap): MemberCalls {
    const { plugin, schema, folder } = this.provider;
    return new MemberCalls(plugin.client, schema, member, this.reporting(urn, inputs, saved), folder);
  }

  private member(kind: "resource" | "dataSource", token: string): MemberSchema {
    const known = this.members.get(token);
    if (known) return known;
    const { name, version, schema } = this.provider;
    const tokens = kind === "resource" ? this.tokens.resources : this.tokens.dataSources;
    const typeName = tokens.get(token);
    if (typeName === undefined) {
      const what = kind === "resource" ? "resource type" : "function";
      throw new UserError(`Version ${version} of the Terraform provider ${name} has no ${what} ${token}.`, {
        code: "terraform/unknown-member",
        fix: didYouMean(token, tokens.keys()) ?? "Run `purlin install` to bring the package in line with the provider.",
      });
    }
    const member = schema[kind](typeName);
    this.members.set(token, member);
    return member;
  }
}
