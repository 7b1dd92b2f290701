version: "2"

run:
  build-tags: [conformance, bench]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - funlen
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests may drive the whole pipeline, and their tables are long and alike.
      - path: _test\.go
        linters: [depguard, dupl, funlen]
  settings:
    funlen:
      lines: 70
      statements: 50
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: early-return
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
        - name: var-naming
    # Data flows one way (docs/architecture.md): each rule bars a package from the stages that come before it.
    depguard:
      rules:
        datatype:
          files: ["**/sqlparse/**", "**/internal/safetext/**"]
          deny: [{pkg: flinklint/internal/datatype$, desc: it is a later stage}]
        flink:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/datatype/**"]
          deny: [{pkg: flinklint/internal/flink$, desc: it is a later stage}]
        source:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink}/**"]
          deny: [{pkg: flinklint/internal/source$, desc: it is a later stage}]
        config:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source}/**"]
          deny: [{pkg: flinklint/internal/config$, desc: it is a later stage}]
        catalog:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config}/**"]
          deny: [{pkg: flinklint/internal/catalog$, desc: it is a later stage}]
        job:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog}/**"]
          deny: [{pkg: flinklint/internal/job$, desc: it is a later stage}]
        scaffold:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job}/**"]
          deny: [{pkg: flinklint/internal/scaffold$, desc: it is a later stage}]
        plan:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job}/**"]
          deny: [{pkg: flinklint/internal/plan$, desc: it is a later stage}]
        bind:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan}/**"]
          deny: [{pkg: flinklint/internal/bind$, desc: it is a later stage}]
        rewrite:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind}/**"]
          deny: [{pkg: flinklint/internal/rewrite$, desc: it is a later stage}]
        stream:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite}/**"]
          deny: [{pkg: flinklint/internal/stream$, desc: it is a later stage}]
        meaning:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream}/**"]
          deny: [{pkg: flinklint/internal/meaning$, desc: it is a later stage}]
        restore:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,growth}/**"]
          deny: [{pkg: flinklint/internal/restore$, desc: it is a later stage}]
        growth:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning}/**"]
          deny: [{pkg: flinklint/internal/growth$, desc: it is a later stage}]
        explain:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth}/**"]
          deny: [{pkg: flinklint/internal/explain$, desc: it is a later stage}]
        upstream:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain}/**"]
          deny: [{pkg: flinklint/internal/upstream$, desc: it is a later stage}]
        datastream:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream}/**"]
          deny: [{pkg: flinklint/internal/datastream$, desc: it is a later stage}]
        savepoint:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream}/**"]
          deny: [{pkg: flinklint/internal/savepoint$, desc: it is a later stage}]
        remap:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream,savepoint}/**"]
          deny: [{pkg: flinklint/internal/remap$, desc: it is a later stage}]
        diagnose:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream,savepoint,remap}/**"]
          deny: [{pkg: flinklint/internal/diagnose$, desc: it is a later stage}]
        rules:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream,savepoint,remap,diagnose}/**"]
          deny: [{pkg: flinklint/rules$, desc: it is a later stage}]
        check:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream,savepoint,remap,diagnose}/**", "**/rules/*.go"]
          deny: [{pkg: flinklint/internal/check$, desc: it is a later stage}]
        report:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream,savepoint,remap,diagnose,check}/**", "**/rules/*.go"]
          deny: [{pkg: flinklint/internal/report$, desc: it is a later stage}]
        github:
          files: ["**/sqlparse/**", "**/internal/safetext/**", "**/internal/{datatype,flink,source,config,catalog,job,plan,bind,rewrite,stream,meaning,restore,growth,explain,upstream,datastream,savepoint,remap,diagnose,check,report}/**", "**/rules/*.go"]
          deny: [{pkg: flinklint/internal/github$, desc: it is a later stage}]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
