version: 2
project_name: flinklint

before:
  hooks:
    - make completions

builds:
  - main: ./cmd/flinklint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # The binary takes its version from what Go records about the checkout.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - src: bin/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt
