import { bindSpec } from "@purlin/schema";
import { describe, expect, test } from "vitest";
import { block, computed, object, optional, providerSchema, required } from "../test-support/shapes.js";
import { toPackageSpec } from "./package-spec.js";
import { parseSchema, serializeSchema } from "./stored.js";

const parameterization = { baseProvider: { name: "terraform-provider", version: "1.0.0" }, parameter: "e30=" };
const specOf = (members, only) =>
  toPackageSpec(providerSchema(members), { name: "shop", version: "1.0.0", parameterization, only });
const strings = optional(["list", "string"]);

test.each([
  [{ max_age_2: optional("string"), _meta_x_: optional("string") }, ["_metaX_", "maxAge2"]],
  [
    { ingress: strings, policy: strings, prefix: strings, status: strings },
    ["ingresses", "policies", "prefixes", "statuses"],
  ],
  [{ alias: strings, criterium: strings, index: strings, tags: strings }, ["aliases", "criteria", "indices", "tags"]],
  [{ rule: strings, rules: strings }, ["rule", "rules"]],
  [{ rule: block("list", {}, { maxItems: 1 }), tag: optional(["map", "string"]) }, ["rule", "tag"]],
  [{ a1: optional("string"), a_1: optional("string") }, ["a1", "a1_"]],
])("names properties as Pulumi's bridge does (%#)", (fields, properties) => {
  expect(object(fields).fields.map(({ property }) => property)).toEqual(properties);
});

describe("the package's schema", () => {
  const resources = {
    shop_s3_bucket: {
      id: optional("string", { computed: true }),
      urn: computed("string"),
      name: required("string"),
      size: required("number"),
      key: optional("string", { sensitive: true }),
      key_wo: optional("string", { writeOnly: true }),
      policy: block("set", { arn: computed("string"), from: required("dynamic") }),
      website: block("list", { page: optional("string") }, { maxItems: 1 }),
    },
    shop_s3_bucket_policy: { id: computed("string") },
    shop_s3bucket: {},
    shop_provider: {},
    shop_2fa: {},
  };
  const members = { resources, dataSources: { shop_s3_bucket: { name: required("string") }, shop_zone: {} } };

  test("is valid, with a token for each member", () => {
    const spec = specOf(members);
    bindSpec(spec);
    expect([...Object.keys(spec.resources), ...Object.keys(spec.functions)]).toEqual([
      "shop:index/twoFa:TwoFa",
      "shop:index/shopProvider:ShopProvider",
      "shop:index/s3Bucket:S3Bucket",
      "shop:index/s3BucketPolicy:S3BucketPolicy",
      "shop:index/s3bucketV2:S3bucketV2",
      "shop:index/getS3Bucket:getS3Bucket",
      "shop:index/getZone:getZone",
    ]);
  });

  test("says what is an input, an output, required and secret", () => {
    const { resources: specs, types } = specOf(members);
    const bucket = specs["shop:index/s3Bucket:S3Bucket"];
    expect(Object.keys(bucket.inputProperties)).toEqual([
      "s3BucketId",
      "key",
      "keyWo",
      "name",
      "policies",
      "size",
      "website",
    ]);
    expect(Object.keys(bucket.properties)).toEqual([
      "s3BucketId",
      "key",
      "name",
      "policies",
      "size",
      "shopUrn",
      "website",
    ]);
    expect(bucket.requiredInputs).toEqual(["size"]);
    expect(bucket.inputProperties).toMatchObject({
      key: { secret: true },
      keyWo: { secret: true },
      policies: { type: "array", items: { $ref: "#/types/shop:index/S3BucketPolicy:S3BucketPolicy" } },
      website: { $ref: "#/types/shop:index/S3BucketWebsite:S3BucketWebsite" },
    });
    expect(types["shop:index/S3BucketPolicy:S3BucketPolicy"]).toMatchObject({
      properties: { from: { $ref: "pulumi.json#/Any" } },
      required: ["from"],
      language: { nodejs: { requiredOutputs: ["arn", "from"] } },
    });
  });

  test.each([
    [["s3"], ["S3Bucket", "S3BucketPolicy", "getS3Bucket"]],
    [
      ["shop_s3_bucket_policy", "zone"],
      ["S3BucketPolicy", "getZone"],
    ],
    [["S3Bucket"], ["S3Bucket"]],
  ])("is trimmed to %j", (only, names) => {
    const spec = specOf(members, only);
    expect(Object.keys({ ...spec.resources, ...spec.functions }).map((token) => token.split(":")[2])).toEqual(names);
  });

  test("suggests a name for a mistaken --only", () => {
    expect(() => specOf(members, ["s3_buckt"])).toThrow('Did you mean "s3_bucket"?');
  });

  test("stays small, stored and converted, when blocks are unrolled", () => {
    let statement = block("list", { leaf: optional("string") });
    for (let depth = 0; depth < 12; depth++) statement = block("list", { and: statement, or: statement });
    const schema = providerSchema({ resources: { shop_acl: { statement } } });
    const bytes = serializeSchema(schema);
    expect(bytes.length).toBeLessThan(10_000);
    expect(
      Object.keys(toPackageSpec(parseSchema(bytes), { name: "shop", version: "1.0.0", parameterization }).types),
    ).toHaveLength(13);
  });

  test("is the same from the cache, and a damaged cache is not used", () => {
    const schema = providerSchema(members);
    const bytes = serializeSchema(schema);
    expect(parseSchema(bytes).resource("shop_s3_bucket")).toEqual(schema.resource("shop_s3_bucket"));
    expect([parseSchema(bytes.subarray(0, -1)), parseSchema(bytes.subarray(0, 20))]).toEqual([undefined, undefined]);
  });
});
