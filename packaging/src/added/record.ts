// Writes an added package's source and flags into its owner's files, or takes them out.
import type { Entry, Source } from "./entries.js";
import { OwnerManifest, removeWithEmptyParents } from "./owner-manifest.js";

/** Pulumi's short form where it is enough. What else the user wrote in the entry stays while its source does. */
function recordValue({ source, version, parameters, pluginDownloadURL, isExtension }: Source, extra: object): unknown {
  const isShort = parameters.length === 0 && !pluginDownloadURL && Object.keys(extra).length === 0;
  if (isShort) return version ? `${source}@${version}` : source;
  const members = {
    source,
    version,
    [isExtension ? "extensions" : "parameters"]: parameters.length > 0 ? [...parameters] : undefined,
    pluginDownloadURL,
  };
  return { ...Object.fromEntries(Object.entries(members).filter(([, value]) => value)), ...extra };
}

export async function saveRecord({ owner, name, record, options }: Entry): Promise<void> {
  const manifest = new OwnerManifest(owner);
  manifest.setOptions(name, options);
  const recordFile = manifest.recordFile();
  const earlier = owner.packages.get(name);
  const isSameRelease = earlier?.source === record.source && earlier.version === record.version;
  recordFile.set([...owner.keys, name], recordValue(record, isSameRelease ? earlier.extra : {}));
  await manifest.file.save();
  await recordFile.save();
}

export async function removeRecord({ owner, name }: Entry): Promise<void> {
  const manifest = new OwnerManifest(owner);
  manifest.setOptions(name, {});
  const recordFile = manifest.recordFile();
  removeWithEmptyParents(recordFile, [...owner.keys, name]);
  await manifest.file.save();
  await recordFile.save();
}
