# A native provider: every kind of type, resource and function, and names that clash.
name: shop
displayName: Corner Shop
version: 1.2.3
description: Shelves, and what stands on them.
keywords: [shop, kind/native]
homepage: https://example.com/shop
license: Apache-2.0
attribution: Made for the generator's tests.
repository: https://example.com/shop.git
logoUrl: https://example.com/shop.png
pluginDownloadURL: https://example.com/shop/plugins
publisher: Example
namespace: example
meta: { supportPack: true }
allowedPackageNames: [market]
language:
  nodejs:
    packageDescription: The shop, for Node.js.
    dependencies: { left-pad: ^1.3.0, "@pulumi/pulumi": ^3.0.0 }
    devDependencies: { typescript: ^5.0.0 }
    peerDependencies: { right-pad: ^1.0.0 }
    resolutions: { left-pad: 1.3.0 }
    liftSingleValueMethodReturns: true
    respectSchemaVersion: true
  python: { packageName: example_shop }
config:
  defaults: [region]
  variables:
    region: { type: string, description: Where the shop is., default: north }
    base-url: { type: string, defaultInfo: { environment: [SHOP_URL, URL], language: { go: {} } } }
    default: { type: boolean, deprecationMessage: Leave it out., defaultInfo: { environment: [SHOP_DEFAULT] } }
    lock: { $ref: "#/types/shop:index:Lock", secret: true }
    size: { $ref: "#/types/shop:index:Size" }
    limit: { oneOf: [{ type: string }, { type: integer }] }
provider:
  description: A way into the shop.
  inputProperties:
    region: { type: string }
    retries: { type: integer, default: 3, defaultInfo: { environment: [SHOP_RETRIES] } }
  properties:
    region: { type: string }
    retries: { type: integer }
types:
  shop:index:Size:
    type: string
    description: How much fits.
    enum:
      - { name: Small, value: s, description: One row. }
      - { value: extra-large, deprecationMessage: Use two shelves. }
      - { value: "*" }
      - { value: "<" }
      - { value: "1" }
  shop:stock/cold:Degrees: { type: number, enum: [{ value: -18 }, { name: Cool, value: 4.5 }] }
  shop:index:Lock:
    type: object
    description: Keeps a shelf shut.
    required: [code]
    properties:
      code: { type: string, secret: true }
      tries: { type: integer, default: 3 }
      maker: { type: string, replaceOnChanges: true }
      spare: { $ref: "#/types/shop:index:Lock" }
  shop:index:Book:
    type: object
    language: { nodejs: { requiredInputs: [kind], requiredOutputs: [kind, title] } }
    properties:
      kind: { type: string, const: book }
      title: { type: string, language: { csharp: { name: BookTitle } } }
      toString: { type: string }
  shop:index:Voucher:
    type: object
    properties:
      kind: { type: string, const: voucher }
      pin: { type: string, secret: true }
  shop:index:Note: { type: object, isOverlay: true, overlaySupportedLanguages: [nodejs] }
  shop:index:Mood: { type: integer, isOverlay: true, enum: [{ value: 1 }] }
resources:
  shop:index:Shelf:
    type: object
    description: |
      Holds <span pulumi-lang-nodejs="`shelfItems`" pulumi-lang-python="`shelf_items`">`shelf_items`</span> under logs/*/today.
      See {{% ref #/resources/shop:index:Shelf/properties/size %}}.

      {{% examples %}}
      ## Example Usage
      {{% example %}}
      ### A small shelf

      ```typescript
      new shop.Shelf("a", { size: "s" });

      // @ts-expect-error
      ```

      ```python
      shop.Shelf("a", size="s")
      ```
      {{% /example %}}
      {{% example %}}
      ### In Go alone
      ```go
      shop.NewShelf(ctx, "a", nil)
      ```
      {{% /example %}}
      {{% /examples %}}

      <!--Start PulumiCodeChooser -->
      ```ts
      shelf.count();
      ```
      ```yaml
      resources: {}
      ```
      <!--End PulumiCodeChooser -->

      ## Import

      ```sh
      purlin import shop:index:Shelf a 17
      ```
    language: { csharp: { name: ShelfResource } }
    aliases: [{ type: "shop:index:Rack" }, "shop:old:Shelf"]
    requiredInputs: [size]
    inputProperties:
      size: { $ref: "#/types/shop:index:Size", willReplaceOnChanges: true }
      kind: { type: string, const: shelf }
      lock: { $ref: "#/types/shop:index:Lock" }
      password: { type: string, secret: true }
      "odd-name": { type: number, deprecationMessage: Use a/*/b. }
      labels: { type: object }
      rows: { type: array, plain: true, items: { type: array, description: One row., items: { type: integer, plain: true } } }
      bins: { type: object, additionalProperties: { type: object, additionalProperties: { $ref: "#/types/shop:index:Lock" } } }
      item:
        oneOf: [{ $ref: "#/types/shop:index:Book" }, { $ref: "#/types/shop:index:Voucher" }]
        discriminator:
          propertyName: kind
          mapping: { book: "#/types/shop:index:Book", voucher: "#/types/shop:index:Voucher" }
      items:
        type: array
        items:
          oneOf: [{ $ref: "#/types/shop:index:Book" }, { $ref: "#/types/shop:index:Voucher" }]
          discriminator: { propertyName: kind, mapping: { book: "#/types/shop:index:Book" } }
      width: { plain: true, oneOf: [{ type: string }, { type: number, plain: true }] }
      photo: { $ref: "pulumi.json#/Asset" }
      plans: { $ref: "pulumi.json#/Archive" }
      extra: { $ref: "pulumi.json#/Any" }
      json: { $ref: "pulumi.json#/Json" }
      note: { $ref: "#/types/shop:index:Note" }
      mood: { $ref: "#/types/shop:index:Mood" }
      lost: { type: string, $ref: "#/types/shop:index:Missing" }
    required: [size, aisle, weight]
    properties:
      size: { $ref: "#/types/shop:index:Size", replaceOnChanges: true }
      aisle: { $ref: "#/resources/shop:index:Aisle" }
      weight: { type: integer, description: In grams. }
      password: { type: string, secret: true }
      locks: { type: array, items: { $ref: "#/types/shop:index:Lock" } }
      best: { $ref: "#/types/shop:index:Book" }
    stateInputs:
      type: object
      description: What is known of a shelf.
      required: [size]
      language: { nodejs: { requiredInputs: [], requiredOutputs: [] } }
      properties:
        size: { $ref: "#/types/shop:index:Size" }
        password: { type: string, secret: true }
    listInputs: { properties: { prefix: { type: string } } }
  shop:index:Aisle:
    isComponent: true
    deprecationMessage: Use shelves alone.
    inputProperties:
      through: { $ref: "#/provider" }
      helper: { $ref: "#/resources/shop:index:Helper" }
    required: [first]
    properties:
      first: { $ref: "#/resources/shop:index:Shelf" }
    methods:
      count: shop:index:Aisle/count
      name: shop:index:Aisle/name
      survey: shop:index:Aisle/survey
      sweep: shop:index:Aisle/sweep
  shop:index:Helper: { isOverlay: true, overlaySupportedLanguages: [nodejs] }
  market:stock/cold:Freezer:
    inputProperties:
      degrees: { $ref: "#/types/shop:stock%2Fcold:Degrees", default: -18 }
functions:
  shop:index:Aisle/count:
    description: Counts the shelves.
    inputs:
      required: [__self__, size]
      properties:
        __self__: { $ref: "#/resources/shop:index:Aisle" }
        size: { $ref: "#/types/shop:index:Size" }
    outputs: { required: [total], properties: { total: { type: integer } } }
  shop:index:Aisle/name:
    inputs: { properties: { __self__: { $ref: "#/resources/shop:index:Aisle" } } }
    outputs: { type: string, plain: true }
  shop:index:Aisle/survey:
    inputs: { properties: { __self__: { $ref: "#/resources/shop:index:Aisle" } } }
    outputs: { $ref: "#/types/shop:index:Voucher" }
  shop:index:Aisle/sweep:
    deprecationMessage: It sweeps itself.
    inputs: { properties: { __self__: { $ref: "#/resources/shop:index:Aisle" } } }
  shop:index:getShelf:
    description: Finds a shelf.
    language: { go: {} }
    inputs:
      required: [name]
      properties:
        name: { type: string }
        lock: { $ref: "#/types/shop:index:Lock" }
    outputs:
      required: [code]
      properties:
        code: { type: string, secret: true }
  shop:index:delete:
    deprecationMessage: Destroy the shelf.
    multiArgumentInputs: [why, class, opts]
    inputs:
      required: [class]
      properties: { class: { type: string }, why: { type: string }, opts: { type: boolean } }
    returnType: { type: array, items: { type: string } }
  shop:index:ring: { plain: false }
  shop:index:byHand: { isOverlay: true, overlaySupportedLanguages: [nodejs] }
