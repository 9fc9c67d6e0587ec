name: terraform-kubernetes
description: A web server on Kubernetes, through Terraform's provider
runtime: nodejs
