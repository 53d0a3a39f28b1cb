# The site's whole look is here: its name, its logo and its colours.
site_name: Nubes
site_description: Infrastructure as code for Nubes Cloud

theme:
  name: material
  logo: theme/logo.svg
  favicon: theme/logo.svg
  palette:
    primary: indigo
    accent: light blue
  # The theme would fetch its fonts from another host.
  font: false
  features: [content.code.copy, navigation.sections, navigation.top, search.highlight]

extra_css: [theme/extra.css]

extra:
  generator: false

# A page's path is then its key in the bucket.
use_directory_urls: false
site_dir: target/site

nav:
  - Overview: index.md
  - getting-started.md
  - first-run.md
  - reference.md
  - Guides:
      - guides/connect.md
      - guides/environment.md
      - guides/network.md
      - guides/recover.md
      - guides/backups.md
      - guides/ci.md
      - guides/testing.md
      - guides/take-over.md
      - migration.md
      - Modules: source/modules/README.md
  - Rules:
      - resources.md
      - destroy.md
      - modifiers.md
      - overlays.md
      - settings.md
      - secrets.md
      - guarantees.md
      - sandbox.md
  - Frontends:
      - terraform.md
      - pulumi.md
      - ansible.md
      - python.md
      - rust.md
      - cli.md
  - Help:
      - troubleshooting.md
      - glossary.md
  - Project:
      - architecture.md
      - performance.md
      - contributing.md
      - releasing.md
  # Shown on the Russian pages only.
  - По-русски:
      - Обзор: ru/index.md
      - ru/getting-started.md
      - ru/first-run.md
      - ru/guides/connect.md
      - ru/guides/environment.md
      - ru/guides/network.md
      - ru/guides/recover.md
      - ru/guides/backups.md
      - ru/guides/ci.md
      - ru/guides/testing.md
      - ru/guides/take-over.md
      - ru/reference.md
      - ru/destroy.md
      - ru/migration.md
      - ru/troubleshooting.md
      - ru/glossary.md

# These are reached through reference.md.
not_in_nav: |
  /actions/
  /data-sources/
  /ephemeral-resources/
  /list-resources/
  /resources/

exclude_docs: |
  *.py
  __pycache__/
  /theme/search.js

hooks: [docs/theme/source_links.py, docs/theme/languages.py, docs/theme/search.py]

plugins:
  - search:
      lang: [en, ru]
      # No word is dropped as too common: the theme's Russian list has such words as "имя" and "занято".
      pipeline: [trimmer]
      # So that "postgres" finds the page nubes_postgres.
      separator: '[\s\-]+|\bnubes_'

markdown_extensions:
  - attr_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
