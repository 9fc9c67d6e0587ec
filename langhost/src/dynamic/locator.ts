// Finds out whether today's config still reaches a resource's object, before that is changed or replaced.
import type { DiffRequest } from "@purlin/protocol/messages";
import { revealSecrets, someValue, type PropertyMap } from "@purlin/protocol/values";
import type { Whereabouts } from "@purlin/sdk-nodejs/provider/hosting";
import { holdsPlace, namesPlace } from "@purlin/support/setting-names";
import type { ProgramConfig } from "../types.js";
import { providerText, type FoundProvider, type ProviderLookup } from "./lookup.js";
import { NO_METHOD, ProviderCaller } from "./provider-caller.js";
import { changedSettings, savedSettings, withFormerValues, type Settings } from "./settings.js";
import { parseStored } from "./stored.js";

export interface Location {
  readonly whereabouts: Whereabouts;
  /** The config keys whose change has put it out of reach, or may have. */
  readonly keys: readonly string[];
  /** What reaches it, where today's settings do not. */
  readonly settings?: Settings;
}

type Subject = Pick<DiffRequest, "urn" | "id" | "olds" | "oldInputs" | "news">;

const HERE: Location = { whereabouts: "here", keys: [] };

function hasText(inputs: PropertyMap, text: string | undefined): boolean {
  return text !== undefined && someValue(revealSecrets(inputs), (value) => value === text);
}

export class Locator {
  constructor(
    private readonly lookup: ProviderLookup,
    private readonly today: ProgramConfig,
  ) {}

  /** `current` is the resource's provider under today's config. */
  async locate(subject: Subject, current: FoundProvider): Promise<Location> {
    const { urn, olds, oldInputs, news } = subject;
    const text = providerText(oldInputs) || providerText(olds);
    const saved = savedSettings(olds) ?? this.lookup.firstSettings(parseStored(text));
    const keys = saved ? changedSettings(saved, this.today) : [];
    if (!saved || keys.length === 0) return HERE;

    // A read that fails must not block an update, which has never needed one.
    const isFoundToday = await this.finds(current, subject).catch(() => undefined);
    const call = { urn, method: "read", text, saved } as const;
    const findAsMade = (): Promise<boolean | undefined> =>
      this.lookup.useForSaved(call, (former) => this.finds(former, subject));
    if (isFoundToday === false)
      return (await findAsMade()) ? { whereabouts: "left-behind", keys, settings: saved } : HERE;

    // A provider that gets the new place as an input can see the move for itself.
    const isPlace = (key: string): boolean => (isFoundToday ? namesPlace(key) : holdsPlace(key, saved.values[key]));
    const places = keys.filter((key) => isPlace(key) && !hasText(news, this.today.values[key]));
    if (places.length === 0) return HERE;
    // What is found in both places may be two objects of one name.
    if (isFoundToday && !(await findAsMade().catch(() => false))) return HERE;
    return { whereabouts: "unsure", keys: places, settings: withFormerValues(this.today, saved, places) };
  }

  /** Nothing if the provider has no `read`. */
  private async finds(provider: FoundProvider, { id, olds }: Subject): Promise<boolean | undefined> {
    const result = await new ProviderCaller(provider, this.today).call("read", [id, olds]);
    return result === NO_METHOD ? undefined : result?.["id"] !== undefined;
  }
}
