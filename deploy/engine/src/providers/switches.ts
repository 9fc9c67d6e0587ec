import { isTruthy, type Env } from "@purlin/support";

/** Pulumi's variables for providers that misbehave. */
export interface Switches {
  /** A preview asks providers what a create or update would return. */
  readonly previews: boolean;
  /** In a preview, a provider with unknown settings is taken to return its inputs. */
  readonly legacyPreviews: boolean;
  /** A resource whose inputs are the same is unchanged, and its provider is not asked. */
  readonly legacyDiff: boolean;
  /** A refresh counts any change of outputs as drift, and asks for no diff. */
  readonly legacyRefreshDiff: boolean;
  /** A provider may ask for a resource to be read before each update. */
  readonly refreshBeforeUpdate: boolean;
}

export function switchesIn(env: Env = {}): Switches {
  return {
    previews: !isTruthy(env.PULUMI_DISABLE_PROVIDER_PREVIEW),
    legacyPreviews: isTruthy(env.PULUMI_LEGACY_PROVIDER_PREVIEW),
    legacyDiff: isTruthy(env.PULUMI_ENABLE_LEGACY_DIFF),
    legacyRefreshDiff: isTruthy(env.PULUMI_ENABLE_LEGACY_REFRESH_DIFF),
    refreshBeforeUpdate: !isTruthy(env.PULUMI_DISABLE_REFRESH_BEFORE_UPDATE),
  };
}
