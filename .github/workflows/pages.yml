name: Publish the book

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      # Any earlier store is safe to restore: runs made by other code are not reused.
      - uses: actions/cache@v5
        with:
          path: outputs/runs
          key: runs-${{ github.sha }}
          restore-keys: runs-
      - run: make book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: outputs/study/site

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
