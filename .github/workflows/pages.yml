# Publishes the site, if its tests pass. In the repository's settings, set Pages to deploy from GitHub Actions.
# This workflow has never been run.
name: Pages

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
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npm run check
      # It builds the site that it tests, and that build is the one published.
      - run: npm test
      # To host real issues with their code, set the repository's variable DOWSER_PACK to small-repositories.
      - run: node dist/cli/main.js site --out site ${DOWSER_PACK:+--pack "$DOWSER_PACK"}
        env:
          DOWSER_PACK: ${{ vars.DOWSER_PACK }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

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
        uses: actions/deploy-pages@v4
