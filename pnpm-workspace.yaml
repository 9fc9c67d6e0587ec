packages:
  - base/*
  - schema
  - codegen
  - sdk-nodejs
  - generated
  - langhost
  - providers
  - packaging
  - deploy/*
  - server
  - cli
  - entries
  - test

# The built package finds its optional cloud clients at the root, as it does once installed.
publicHoistPattern:
  - "@aws-sdk/client-kms"
  - "@aws-sdk/client-s3"
  - "@azure/identity"
  - "@azure/keyvault-keys"
  - "@azure/storage-blob"
  - "@google-cloud/kms"
  - "@google-cloud/storage"
  - pg

autoInstallPeers: false

# Their binaries come as optional dependencies, so they work without their install scripts.
ignoredBuiltDependencies:
  - "@bufbuild/buf"
  - esbuild
  - protobufjs
