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
          fetch-depth: 0 # all history, to find paths that are gone and to count the tokens that a pull request adds
          persist-credentials: false
      - uses: OWNER/cclint@COMMIT
