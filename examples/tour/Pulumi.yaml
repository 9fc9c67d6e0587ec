name: tour
runtime: nodejs
plugins:
  providers:
    - name: library
      path: ./provider
