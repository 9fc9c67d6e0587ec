# Extends another provider, and refers to packages whose schemas are given (shop) and not given (the rest).
name: addon
version: 0.4.0
extensionParameterization:
  baseProvider: { name: shop, version: 1.2.3 }
  parameter: YWRkb24=
dependencies:
  - { name: shop, version: 1.2.3, pluginDownloadURL: "https://example.com/shop/plugins" }
  - { name: bridged, parameterization: { name: bridged, version: 2.0.0, value: eyJhIjoxfQ== } }
language:
  nodejs:
    providerNameToModuleName: { bridged: bridged-sdk }
resources:
  addon:index:Display:
    isComponent: true
    inputProperties:
      shelf: { $ref: "/shop/v1.2.3/schema.json#/resources/shop:index:Shelf" }
      shop: { $ref: "/shop/v1.2.3/schema.json#/provider" }
      lock: { $ref: "/shop/v1.2.3/schema.json#/types/shop:index:Lock" }
      size: { $ref: "/shop/v1.2.3/schema.json#/types/shop:index:Size" }
      rules: { type: array, items: { $ref: "/bridged/v2.0.0/schema.json#/types/bridged:net%2FGateRule:GateRule" } }
      meta: { $ref: "/kubernetes/v4.0.0/schema.json#/types/kubernetes:meta.k8s.io%2Fv1:ObjectMeta" }
      tier: { type: string, $ref: "/plans/v1.0.0/schema.json#/types/plans:index:Tier" }
    properties:
      lock: { $ref: "/shop/v1.2.3/schema.json#/types/shop:index:Lock" }
      stack: { $ref: "/pulumi/v3.0.0/schema.json#/resources/pulumi:pulumi:StackReference" }
