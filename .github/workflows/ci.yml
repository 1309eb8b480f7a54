# Tests every change, and publishes main if it passes. For that, set the repository's Pages source to GitHub Actions.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's Chromium.
    container: node:22-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Install what .ci/run expects
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update -qq && apt-get install -y -qq python3-pip python3-venv
          curl -fsSL https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64 -o /usr/local/bin/micromamba
          chmod +x /usr/local/bin/micromamba
      # It builds the site that it tests, and that build is the one published.
      - run: .ci/run
      - run: npm run test:model && npm run test:firefox tiny && npm run test:package -- -t 'git URL'
      # To host real issues with their code, set the repository's variable DOWSER_PACK to small-repositories.
      - run: node dist/cli/main.js site --out site ${DOWSER_PACK:+--pack "$DOWSER_PACK"}
        env:
          DOWSER_PACK: ${{ vars.DOWSER_PACK }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
