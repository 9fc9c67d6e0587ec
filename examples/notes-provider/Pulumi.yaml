name: notes-demo
runtime: nodejs
description: Starts a small HTTP service, and manages its notes with a provider written in TypeScript
packages:
  notes: ./provider
