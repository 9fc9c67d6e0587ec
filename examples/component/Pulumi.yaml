name: component
runtime: nodejs
description: A component with unit tests
