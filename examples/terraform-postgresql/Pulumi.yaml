name: terraform-postgresql
description: A database that only its owner may use, through Terraform's provider
runtime: nodejs
