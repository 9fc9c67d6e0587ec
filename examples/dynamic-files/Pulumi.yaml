name: dynamic-files
runtime: nodejs
description: A dynamic provider that manages text files
