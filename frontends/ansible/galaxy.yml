# `cargo xtask dist` fills in the version, and adds the modules and `meta/runtime.yml`.
namespace: nubes
name: cloud
version: "@VERSION@"
description: Infrastructure as code for Nubes Cloud
readme: README.md
authors:
  - The nubes project
license_file: LICENSE
tags: [cloud, nubes]
