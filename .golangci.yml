version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    staticcheck:
      # Messages start with Pig's names and keywords, which have capitals.
      checks: [all, -ST1005, -QF1001, -QF1008]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
  exclusions:
    generated: strict
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
  exclusions:
    generated: strict
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
