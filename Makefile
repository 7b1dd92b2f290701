GOLANGCI_LINT_VERSION := v2.15.0
export PATH := $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin):$(PATH)

.PHONY: build test lint clean

build: ## Build bin/flinklint
	CGO_ENABLED=0 go build -trimpath -o bin/flinklint ./cmd/flinklint

test: ## Run every test; needs only Go and Git
	go test ./...

lint: ## Run golangci-lint on all code, installing the pinned version if it is missing
	@golangci-lint version --short 2>/dev/null | grep -qx '$(GOLANGCI_LINT_VERSION:v%=%)' || \
		go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	golangci-lint run ./...

clean: ## Remove what the other targets built
	rm -rf bin dist
