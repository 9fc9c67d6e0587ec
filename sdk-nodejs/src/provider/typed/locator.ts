// Sends each call about a saved resource to where its object is, when the provider's settings have changed since.
import { readSavedSettings, savedSettingsOutput, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { mayBePlace, namesPlace } from "@purlin/support/setting-names";
import type { Whereabouts } from "../whereabouts.js";
import { toPlainObject } from "./plain.js";
import { pick } from "./resource-state.js";
import type { ServedProvider } from "./served-provider.js";

export interface Location {
  readonly whereabouts: Whereabouts;
  /** The settings that must be as they were for a call to reach the object. Empty when it is `here`. */
  readonly former: PropertyMap;
}

/** Reads the object with these settings in the place of today's. Nothing if its kind has no `read`. */
export type Probe = (former: PropertyMap) => Promise<boolean | undefined>;

export const HERE: Location = { whereabouts: "here", former: {} };

function outOfReach(former: PropertyMap, cause: unknown): Error {
  const settings = JSON.stringify(toPlainObject(former));
  return new Error(
    `Today's settings do not find the object, and a read with its own, ${settings}, failed: ${messageOf(cause)}\n` +
      "If it is gone for good, forget it with `purlin state delete URN`.",
  );
}

export class Locator {
  readonly #served: ServedProvider;
  readonly #clients = new Map<string, Promise<unknown>>();

  constructor(served: ServedProvider) {
    this.#served = served;
  }

  async locate(state: PropertyMap, probe: Probe): Promise<Location> {
    const today = this.#served.savableSettings;
    const saved = readSavedSettings(state)?.values ?? {};
    const former = pick(saved, (name) => Object.hasOwn(today, name) && !valuesEqual(saved[name], today[name]));
    if (Object.keys(former).length === 0) return HERE;

    // A read that fails must not block an update or a delete, which has never needed one.
    const isFoundToday = await probe({}).catch(() => undefined);
    if (isFoundToday === false) {
      const isFoundAsMade = await probe(former).catch((cause: unknown) => Promise.reject(outOfReach(former, cause)));
      return isFoundAsMade ? { whereabouts: "left-behind", former } : HERE;
    }
    // With no read to go by, a setting is taken for a place unless it is known to be none.
    const places = pick(former, (name) =>
      isFoundToday ? namesPlace(name) : mayBePlace(name, former[name] ?? today[name]),
    );
    if (Object.keys(places).length === 0) return HERE;
    // What is found in both places may be two objects of one name.
    const mayBeThere = !isFoundToday || (await probe(places).catch(() => false));
    return mayBeThere ? { whereabouts: "unsure", former: places } : HERE;
  }

  /** Whether a later call could take a replacement with the same ID for this object. */
  isEasilyMistaken({ whereabouts, former }: Location): boolean {
    return whereabouts === "unsure" || (whereabouts === "left-behind" && !Object.keys(former).some(namesPlace));
  }

  /** The output to save with an object that is reached so. `moved` tells the engine that it is not the one it replaces. */
  output(former: PropertyMap, moved = false): PropertyMap {
    const values = { ...this.#served.savableSettings, ...former };
    if (Object.keys(values).length === 0) return {};
    return savedSettingsOutput({ values, moved });
  }

  warnThatItStays(urn: string, former: PropertyMap): Promise<void> {
    const settings = JSON.stringify(toPlainObject(former));
    return this.#served.run({ urn, values: [] }, async ({ log }) => {
      const why = "The provider's new settings may lead to a different object";
      log.warn(`${why}, so this one keeps using ${settings}. To recreate it with the new ones, use --replace.`);
    });
  }

  /** The author's `configure` runs once more for each earlier place. */
  clientFor(former: PropertyMap): Promise<unknown> {
    const served = this.#served;
    if (Object.keys(former).length === 0) return Promise.resolve(served.client);
    const key = JSON.stringify(toPlainObject(former));
    if (!this.#clients.has(key)) {
      const settings = { ...served.config, ...former };
      this.#clients.set(key, served.makeClient(pick(settings, (name) => settings[name] !== null)));
    }
    return this.#clients.get(key)!;
  }
}
