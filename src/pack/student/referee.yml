name: referee

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      # tools
      - name: Install referee
        env:
          REFEREE_URL: ${{ vars.REFEREE_URL }}
        run: |
          if [ -z "$REFEREE_URL" ] && [ -f .referee/referee ]; then
            install .referee/referee "$RUNNER_TEMP"
          else
            : "${REFEREE_URL:?set this repository variable, as .referee/README.md says}"
            curl --fail --silent --show-error --location "$REFEREE_URL" | tar -xz -C "$RUNNER_TEMP"
          fi
      - name: Check the work
        run: |
          "$RUNNER_TEMP/referee" check .referee . --format github
