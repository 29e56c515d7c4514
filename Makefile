# `make` builds ./mxof. `make help` lists the other targets.

VERSION := $(shell sed -n 's/^\#define MXOF_VERSION "\(.*\)"/\1/p' include/mxof/mxof.h)

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Some shells leave the ~ of PREFIX=~/.local as it is.
at_home = $(if $(filter ~ ~/%,$(firstword $(1))),$(subst @~,$(HOME),@$(1)),$(1))
override PREFIX := $(call at_home,$(PREFIX))
override LIBDIR := $(call at_home,$(LIBDIR))
override DESTDIR := $(call at_home,$(DESTDIR))
BUILD ?= build/release
PROGRAM ?= mxof
CFLAGS ?= -O3 -g
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)

# Nothing may run beside `setup` or `clean`, so only other goals are built in parallel.
ifeq ($(filter setup setup-dev clean,$(MAKECMDGOALS)),)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(JOBS)
endif
include scripts/build.mk
else
.NOTPARALLEL:
.PHONY: $(MAKECMDGOALS)
setup:
	@scripts/setup
setup-dev:
	@scripts/setup --dev
clean:
	rm -rf build mxof mxof-*.tar.gz
# A fresh make finds the libraries that `setup` has just installed.
$(filter-out setup setup-dev clean,$(MAKECMDGOALS)):
	@$(MAKE) --no-print-directory -j$(JOBS) $@
endif
