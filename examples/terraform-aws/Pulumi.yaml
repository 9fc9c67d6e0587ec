name: terraform-aws
description: Storage, a table, a role and a network on AWS, through Terraform's provider
runtime: nodejs
