# OpenBench builds an engine with `make EXE=name`.
EXE ?= ettu
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	cargo build --release --locked --package ettu --target-dir "$(CARGO_TARGET_DIR)"
	cp -f "$(CARGO_TARGET_DIR)/release/ettu$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
