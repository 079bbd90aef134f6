GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)
APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
APIDIFF := bin/apidiff-$(APIDIFF_VERSION)

.PHONY: run build test race lint api api-baseline bench fuzz dist media clean
.PHONY: verify-arm64 verify-drivers verify-windows verify-slurm

# Opens the window. With no display, runs a built-in pattern and draws it.
run: build
	@scripts/demo.sh bin/lifegl

build:
	@scripts/packages.sh build
	go build -o bin/lifegl ./cmd/lifegl

test:
	@scripts/packages.sh build test
	go test -timeout 30m ./...

# The code that shares memory between goroutines, under the race detector.
race:
	@scripts/packages.sh build test
	go test -race -timeout 30m ./engine/cpu ./ui/internal/session ./ui/internal/recovery
	go test -race -timeout 30m -run ManyThreads ./internal/device/hashlife
	go test -race -timeout 30m -run 'Batches|DenseWorld|HalfDone|EditsBetween|LongRun|EnsembleReplaces|CountsFrom|ThinSoups/^cpu$$' ./engine
	go test -race -timeout 30m -run 'ARunMay|ShardsMerge' ./cmd/lifegl

lint: $(GOLANGCI_LINT)
	@scripts/packages.sh build test
	@scripts/lint.sh $(GOLANGCI_LINT)

$(GOLANGCI_LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv bin/golangci-lint $@

# Checks that no exported Go name of an earlier release has gone or changed.
api: $(APIDIFF)
	@scripts/packages.sh build
	scripts/api.sh $(APIDIFF)

# Adds the API of this commit to what is promised. Run it for each release.
api-baseline: $(APIDIFF)
	GOFLAGS=-trimpath $(APIDIFF) -m -w .ci/api/$$(git rev-parse --short HEAD).zip $$(go list -m)

$(APIDIFF):
	GOBIN=$(CURDIR)/bin go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)
	mv bin/apidiff $@

# Checks the arm64 build against the reference, under qemu.
verify-arm64:
	@scripts/packages.sh arm64
	scripts/verify-arm64.sh

# Compiles every shader on Mesa's drivers for AMD, NVIDIA and Intel cards, with no card. It needs Debian 12.
CARDS ?= navi21 navi31 renoir tu102 tgl
verify-drivers:
	@scripts/packages.sh build drivers
	scripts/drivers/fetch.sh bin/drivers
	go test -c -tags drivers -o bin/drivers.test ./gpu
	for card in $(CARDS); do \
		echo "$$card"; CI=1 scripts/drivers/on.sh bin/drivers $$card bin/drivers.test -test.run TestDriver || exit; \
	done

# Checks the Windows build against the reference, under Wine.
verify-windows:
	@scripts/packages.sh windows wine
	xvfb-run -a -s '-screen 0 1280x800x24' scripts/verify-windows.sh

# Runs searches as job arrays on a one-node Slurm of its own, which needs root.
verify-slurm: build
	@scripts/packages.sh slurm
	$$([ "$$(id -u)" = 0 ] || echo sudo) scripts/slurm/cluster.sh scripts/slurm/check.sh bin/lifegl

# Checks the speed targets. Leave the machine idle meanwhile.
bench:
	@scripts/packages.sh build test arm64
	go test -p 1 -timeout 60m -run '^$$' -bench . -benchtime 1x ./cmd/lifegl/internal/bench ./engine/cpu ./cmd/lifegl ./ui

FUZZTIME ?= 2m
fuzz:
	@for package in ./rule ./patterns ./internal/device/view; do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package || exit; \
		done; \
	done

# VARIANTS may name any of: linux server deb windows cpu.
dist:
	@scripts/dist.sh $(VARIANTS)

# Remakes the pictures of the README and the manual.
media: build
	@scripts/packages.sh media
	xvfb-run -a -s '-screen 0 1280x800x24' scripts/media.sh bin/lifegl docs/media

clean:
	rm -rf bin dist lifegl.png
