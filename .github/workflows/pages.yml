# Builds the site and publishes it on GitHub Pages. See docs/hosting.md.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - id: pages
        uses: actions/configure-pages@v6
      - run: make OPTIONS='--base-url "$$BASE_URL"'
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      # The hidden files that remain are those that the `publish` setting names.
      - run: rm -rf output/.hanoi-pages output/.gitignore
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
          include-hidden-files: true

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
