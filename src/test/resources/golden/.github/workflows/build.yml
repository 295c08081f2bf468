name: build
on: [push, pull_request]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: '11'
          cache: maven
      # Each finding of the checks shows beside its line in the pull request.
      - run: mvn --batch-mode verify
      - name: List the functions
        run: cat target/functions.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: findings
          path: |
            target/udx-checks/*.*
            target/udx-checks/*/output.log
      - uses: actions/upload-artifact@v7
        with:
          name: 'my-udfs'
          path: |
            target/*.jar
            !target/original-*.jar
          if-no-files-found: error
