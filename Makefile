# OpenBench builds an engine with `make EXE=name`.
EXE ?= ettu
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

# `make EVALFILE=FILE` builds that network in.
ifdef EVALFILE
# `abspath` would take a path with a space for two. One that is absolute starts with a slash or a drive.
IS_ABSOLUTE := $(filter /% \\%,$(firstword $(EVALFILE)))$(if $(SUFFIX),$(findstring :,$(EVALFILE)))
override EVALFILE := $(if $(IS_ABSOLUTE),,$(CURDIR)/)$(EVALFILE)
export EVALFILE
FEATURES := --features ettu-eval/_evalfile
endif

# OpenBench passes nothing else, and its tuner needs the search's numbers as options. `TUNE=` leaves them out.
TUNE ?= $(filter command,$(origin EXE))
ifneq ($(TUNE),)
FEATURES += --features ettu/tune
endif

.PHONY: all
all:
	cargo build --release --locked --package ettu $(FEATURES) --target-dir "$(CARGO_TARGET_DIR)"
	cp -f "$(CARGO_TARGET_DIR)/release/ettu$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"

# The board as a static site. It needs `rustup target add wasm32-unknown-unknown`.
WASM := wasm32-unknown-unknown
# The stack is as large as a native main thread's.
WASM_FLAGS := -C target-feature=+simd128 -C link-arg=-zstack-size=8388608

.PHONY: site
site:
	RUSTFLAGS="$(WASM_FLAGS)" cargo rustc --release --locked --package ettu-site --crate-type cdylib \
		--target $(WASM) --target-dir "$(CARGO_TARGET_DIR)"
	crates/site/assemble "$(CARGO_TARGET_DIR)/$(WASM)/release/ettu_site.wasm" "$(CARGO_TARGET_DIR)/site"

# An archive and a wheel, for this machine or for `TARGET=`. The tools that make them are installed on the way.
TARGET ?= $(shell rustc --print host-tuple)
PYTHON ?= $(if $(SUFFIX),python,python3)
TOOLS := $(CARGO_TARGET_DIR)/tools
TOOLS_PYTHON := $(TOOLS)/$(if $(SUFFIX),Scripts,bin)/python

.PHONY: dist
dist: $(TOOLS)/requirements.txt
	"$(TOOLS_PYTHON)" packaging/dist.py $(TARGET) "$(CARGO_TARGET_DIR)/dist"

$(TOOLS)/requirements.txt: packaging/requirements.txt
	$(PYTHON) -m venv "$(TOOLS)"
	"$(TOOLS_PYTHON)" -m pip install --quiet --requirement $<
	cp $< "$@"
