name: cclint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  cclint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the base of a pull request, to count the tokens that it adds
          persist-credentials: false
      - uses: OWNER/cclint@main
