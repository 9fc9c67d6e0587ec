// The Pulumi CLI has read the packages that a schema refers to, and serves their schemas.
import { foreignMembers } from "@purlin/codegen";
import { Loader, type LoadSchemaRequestInit } from "@purlin/protocol/messages";
import { connect } from "@purlin/protocol/rpc";
import type { ForeignMember, PackageModel } from "@purlin/schema";
import type { PackageFile, PackageFiles } from "../packages/source.js";

function requestFor({ package: name, version }: ForeignMember, { spec }: PackageModel): LoadSchemaRequestInit {
  const listed = spec.dependencies?.find((entry) => (entry.parameterization ?? entry).name === name);
  if (!listed?.parameterization) {
    return { package: name, version: version ?? listed?.version, downloadUrl: listed?.pluginDownloadURL };
  }
  const parameterization = { ...listed.parameterization, value: Buffer.from(listed.parameterization.value, "base64") };
  return { package: listed.name, version: listed.version, downloadUrl: listed.pluginDownloadURL, parameterization };
}

/** Their schemas, as files. Only they tell the npm names of those packages, and which of their fields are secret. */
export async function referencedSchemas(model: PackageModel, loaderAddress: string): Promise<PackageFiles> {
  const onePerPackage = new Map(foreignMembers(model).map((member) => [member.package, member]));
  const files = new Map<string, PackageFile>();
  const loader = connect(Loader, loaderAddress);
  try {
    for (const member of onePerPackage.values()) {
      const { schema } = await loader.getSchema(requestFor(member, model));
      files.set(`reference-${files.size}.json`, { content: Buffer.from(schema) });
    }
  } finally {
    loader.close();
  }
  return files;
}
