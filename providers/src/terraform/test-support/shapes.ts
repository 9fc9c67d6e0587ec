// Short ways to write a provider's schema.
import { avoidReservedNames, nameFields } from "../schema/property-names.js";
import { attributeShape } from "../schema/type-json.js";

export const object = (fields) => ({
  kind: "object",
  fields: nameFields(Object.entries(fields).map(([name, field]) => ({ name, ...field }))),
});

export const attribute = (type, flags = { optional: true }) => ({
  form: "attribute",
  shape: attributeShape(type),
  ...flags,
});
export const required = (type, flags = {}) => attribute(type, { required: true, ...flags });
export const optional = (type, flags = {}) => attribute(type, { optional: true, ...flags });
export const computed = (type, flags = {}) => attribute(type, { computed: true, ...flags });

export function block(nesting, fields, flags = {}) {
  const shape = nesting === "single" ? object(fields) : { kind: nesting, element: object(fields) };
  return { form: "block", shape, optional: true, ...flags };
}

export const nested = (nesting, fields, flags = {}) => block(nesting, fields, { form: "nested", ...flags });

export function providerSchema({ resources = {}, dataSources = {}, settings = {}, version = 0, identity }) {
  return {
    settings: object(settings),
    plansDeletes: false,
    needsSchemaCall: false,
    hasProviderMeta: false,
    resourceNames: Object.keys(resources),
    dataSourceNames: Object.keys(dataSources),
    resource: (name) => ({ name, version, identity, shape: avoidReservedNames(name, object(resources[name])) }),
    dataSource: (name) => ({ name, version: 0, shape: object(dataSources[name]) }),
  };
}
