name: tenants
runtime: nodejs
