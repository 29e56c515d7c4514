# The targets, included by the Makefile.

PKG_CONFIG ?= pkg-config
ifeq ($(shell uname),Darwin)
PKG_CONFIG := PKG_CONFIG_PATH="$(shell brew --prefix)/opt/ncurses/lib/pkgconfig:$(shell brew --prefix)/opt/openblas/lib/pkgconfig:$$PKG_CONFIG_PATH" $(PKG_CONFIG)
PLATFORM_FLAGS := -D_DARWIN_C_SOURCE -I$(shell brew --prefix)/include
PLATFORM_LIBS := -L$(shell brew --prefix)/lib -liconv
endif

# Whichever of these the system has. Debian's BLAS includes CBLAS, and OpenBLAS often has all three.
has_package = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo $(1))
ALGEBRA := $(if $(call has_package,lapacke),lapacke $(or $(call has_package,cblas),blas),openblas)
PACKAGES := ncursesw yaml-0.1 jansson libutf8proc zlib $(ALGEBRA)
TEST_PACKAGES := cmocka vterm

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef
# Fused multiply-adds would make results depend on the processor.
COMPILE := -std=c11 -D_XOPEN_SOURCE=700 -DNCURSES_WIDECHAR=1 -ffp-contract=off -fPIC -fvisibility=hidden -pthread -Iinclude -Isrc $(PLATFORM_FLAGS) \
	$(filter-out -D_XOPEN_SOURCE%,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
# A test that its main() does not list is an unused function.
TEST_COMPILE := -Itests -Werror=unused-function $(shell $(PKG_CONFIG) --cflags $(TEST_PACKAGES) 2>/dev/null)
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) $(PLATFORM_LIBS) -lcsv -lpicosat -ldl -lm -pthread
TEST_LIBS := $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES) 2>/dev/null)

SOURCES := $(filter-out src/cli/main.c,$(sort $(shell find src -name '*.c')))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/shipped.o
LIBRARY := $(BUILD)/everything.a
# libmxof is the layers up to api/. It needs no terminal and no JSON.
ENGINE_LAYERS := base learner discover tables/data tables/dataset tables/distil tables/regression tables/readout report/predict report/program scenario api
ENGINE := $(filter-out %/must.o,$(foreach layer,$(ENGINE_LAYERS),$(filter $(BUILD)/src/$(layer)/%,$(OBJECTS)))) $(BUILD)/shipped.o
ENGINE_PACKAGES := yaml-0.1 libutf8proc zlib $(ALGEBRA)
ENGINE_LIBS := $(shell $(PKG_CONFIG) --libs $(ENGINE_PACKAGES) 2>/dev/null) $(PLATFORM_LIBS) -lcsv -lpicosat -ldl -lm -pthread
ifeq ($(shell uname),Darwin)
SHARED := libmxof.0.dylib
SHARED_LINK := libmxof.dylib
SHARED_FLAGS = -dynamiclib -install_name $(LIBDIR)/$(SHARED)
LOCALISE := true
else
SHARED := libmxof.so.0
SHARED_LINK := libmxof.so
SHARED_FLAGS := -shared -Wl,-soname,$(SHARED),--no-undefined
LOCALISE := $(shell $(CC) -print-prog-name=objcopy) --localize-hidden
# With -flto, GCC would leave the names in a form that objcopy cannot hide.
MERGE_FLAGS := $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel)
endif
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard $(patsubst %,tests/*/test_%.c,$(or $(ONLY_TESTS),*))))
ifeq ($(shell uname),Darwin) # whose linker has no --wrap
TESTS := $(filter-out %/test_memory,$(TESTS))
endif
BENCHMARKS :=  $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))
SCENARIOS := $(sort $(wildcard scenarios/*.yaml))
THEMES := $(sort $(wildcard themes/*.yaml))
DATA := $(sort $(wildcard data/*.csv))
ALL_CODE := $(sort $(shell find src -name '*.[ch]')) $(wildcard include/*/*.h tests/*/*.[ch] bench/*.[ch] examples/*.c scripts/*.c scripts/*/*.[ch])
GENERATED_DOCS := man/mxof.1 man/mxof.5 $(wildcard completion/* docs/*.md)

.PHONY: all run test examples screens bench reproduce sanitize fuzz lint format manual install uninstall dist help libraries
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAM) $(BUILD)/libmxof.a $(BUILD)/$(SHARED)

libraries:
	@$(PKG_CONFIG) --exists $(PACKAGES) 2>/dev/null || { echo "Some libraries are missing: run 'make setup'." >&2; exit 1; }

$(BUILD)/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE) $(if $(filter src/%,$<),$(WERROR),$(TEST_COMPILE)) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/shipped.o: scripts/embed scenarios themes $(SCENARIOS) $(THEMES) $(DATA) | libraries
	@mkdir -p $(@D)
	@scripts/embed shipped_scenarios: $(SCENARIOS) shipped_themes: $(THEMES) shipped_data: $(DATA) > $(@:.o=.c)
	@$(CC) $(COMPILE) $(CPPFLAGS) $(CFLAGS) -c $(@:.o=.c) -o $@

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

# One object, so that the engine's inner names cannot clash with a user's.
$(BUILD)/libmxof.a: $(ENGINE)
	@$(CC) $(filter -flto%,$(CFLAGS)) $(MERGE_FLAGS) -r -nostdlib $^ -o $(BUILD)/mxof.o && $(LOCALISE) $(BUILD)/mxof.o
	@rm -f $@ && $(AR) qcs $@ $(BUILD)/mxof.o

$(BUILD)/$(SHARED): $(ENGINE)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_FLAGS) $^ $(ENGINE_LIBS) -o $@

$(PROGRAM): $(BUILD)/src/cli/main.o $(LINK_IN:%.c=$(BUILD)/%.o) $(LIBRARY)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

# The program, with allocations that a test can make fail.
STARVED := $(BUILD)/starved
$(STARVED): $(BUILD)/src/cli/main.o $(BUILD)/tests/sanitizer/starved.o $(LINK_IN:%.c=$(BUILD)/%.o) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc $^ $(LIBS) -o $@

$(TESTS) $(BENCHMARKS): %: %.o $(SUPPORT) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(TEST_LIBS) -o $@

$(BUILD)/scripts/manual: $(BUILD)/scripts/manual.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/scripts/reproduce/reproduce: $(patsubst %.c,$(BUILD)/%.o,$(wildcard scripts/reproduce/*.c)) $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

run: $(PROGRAM) ## a one-minute demonstration
	./$(PROGRAM) welcome

.PHONY: animation
animation: $(PROGRAM) ## record the README's animation
	./$(PROGRAM) record welcome --svg docs/images/welcome.svg --force

# A sanitized library works only in a sanitized program, so those builds leave the examples out.
test: $(if $(findstring -fsanitize,$(CFLAGS)),,examples)

examples: all ## build and run the examples against an installed copy
	@$(MAKE) -s install DESTDIR= PREFIX=$(abspath $(BUILD))/stage LIBDIR=$(abspath $(BUILD))/stage/lib >/dev/null
	@scripts/check-library $(abspath $(BUILD))/stage

screens: $(PROGRAM) $(BUILD)/tests/tui/test_screens ## renew the stored screens
	@MXOF=$(abspath $(PROGRAM)) MXOF_RENEW=1 $(BUILD)/tests/tui/test_screens

test: $(PROGRAM) $(TESTS) $(if $(filter %/test_memory,$(TESTS)),$(STARVED)) ## run the tests
	@MXOF=$(abspath $(PROGRAM)) MXOF_STARVED=$(abspath $(STARVED)) scripts/run-tests $(JOBS) $(TESTS)

bench: $(PROGRAM) $(BENCHMARKS) ## measure learning, speed and the screen; ONLY=name picks one, and ARGS go to it
	@set -e; for each in $(filter %$(ONLY),$(BENCHMARKS)); do MXOF=$(abspath $(or $(MXOF),$(PROGRAM))) $$each $(ARGS); done

reproduce: $(BUILD)/scripts/reproduce/reproduce ## redo both papers' experiments; ONLY=part picks one
	@mkdir -p docs/figures && $< '$(ONLY)' '$(OWN_DATA)'

# The tests that start threads of each kind: workers, the learner behind the screen, and its jobs.
THREADED_TESTS := library extensions system session experiments monkey views

# Characters are unsigned on Arm, so one build has them so. Clang's TSan takes less than half the time of GCC's.
sanitize: ## run the tests under ASan with UBSan, and under TSan
	@$(MAKE) test BUILD=build/asan PROGRAM=build/asan/mxof CFLAGS="-O1 -g -funsigned-char -fsanitize=address,undefined -fno-sanitize-recover=all"
	@$(MAKE) test CC=clang BUILD=build/tsan PROGRAM=build/tsan/mxof CFLAGS="-O2 -g -fsanitize=thread" \
				LINK_IN=tests/sanitizer/early_signals.c ONLY_TESTS="$(THREADED_TESTS)"

.PHONY: portability
portability: ## build for aarch64 and for musl, and run the engine's tests on each; for Debian
	@MAKEFLAGS= scripts/check-portability

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
FUZZ_SECONDS ?= 60

$(FUZZERS): %: %.o $(LIBRARY)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

$(FUZZERS:=.run): %.run: %
	@mkdir -p $<.corpus && printf '(D0 ^ D1) & !D2 or not d3' > $<.corpus/formula
	@printf '@relation r\n@attribute a {x,y}\n@attribute b real\n@data\nx,1\n{0 y,1 2}\n' > $<.corpus/arff
	@printf 'k;a;b\nx;1,5;"y"\nz;?;n\nx;2;y\n' > $<.corpus/csv
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$<- $<.corpus $(FUZZ_SEEDS_$(notdir $<)) 2>$<.log || { tail -40 $<.log; exit 1; }
	@echo "$(notdir $<): $$(tail -1 $<.log)"

FUZZ_SEEDS_scenario := scenarios themes
FUZZ_SEEDS_model := $(wildcard tests/fixtures/format-*)

fuzz: ## fuzz the formula, scenario, data and model readers, each for FUZZ_SECONDS
	@$(MAKE) $(FUZZERS:$(BUILD)/%=build/fuzz/%.run) BUILD=build/fuzz CC=clang CFLAGS="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"

# A third of the analyser's usual budget for each function keeps CI under ten minutes.
TIDY_FLAGS := -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=12000

lint: $(BUILD)/scripts/manual ## check the layout of the code, clang-tidy's findings and the manual
	@clang-format --dry-run --Werror $(ALL_CODE)
	@printf '%s\n' $(filter %.c,$(ALL_CODE)) | xargs -P $(JOBS) -I FILE clang-tidy --quiet FILE -- $(COMPILE) $(TEST_COMPILE) $(TIDY_FLAGS)
	@scripts/check-layers
	@scripts/check-links
	@$< --check $(GENERATED_DOCS)

format: ## lay the code out
	@clang-format -i $(ALL_CODE)

manual: $(BUILD)/scripts/manual ## renew the tables in the manual, the docs and the completions
	@$< --write $(GENERATED_DOCS)

INSTALLED := bin/mxof share/man/man1/mxof.1 share/man/man3/mxof.3 share/man/man3/libmxof.3 share/man/man5/mxof.5 include/mxof/mxof.h \
	share/bash-completion/completions/mxof share/zsh/site-functions/_mxof share/doc/mxof/LICENSE share/doc/mxof/data.md
ROOT = $(DESTDIR)$(PREFIX)
LIBRARIES = $(DESTDIR)$(LIBDIR)

install: all ## install the program and the library under PREFIX, inside DESTDIR
	for folder in $(dir $(INSTALLED)); do install -d "$(ROOT)/$$folder"; done
	install -m 755 $(PROGRAM) "$(ROOT)/bin/mxof"
	install -m 644 man/mxof.1 "$(ROOT)/share/man/man1/"
	install -d "$(LIBRARIES)/pkgconfig"
	install -m 644 $(BUILD)/libmxof.a $(BUILD)/$(SHARED) "$(LIBRARIES)/"
	ln -sf $(SHARED) "$(LIBRARIES)/$(SHARED_LINK)"
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(ENGINE_LIBS)|' scripts/mxof.pc.in >"$(LIBRARIES)/pkgconfig/mxof.pc"
	install -m 644 include/mxof/mxof.h "$(ROOT)/include/mxof/"
	install -m 644 man/mxof.3 "$(ROOT)/share/man/man3/"
	ln -sf mxof.3 "$(ROOT)/share/man/man3/libmxof.3"
	install -m 644 man/mxof.5 "$(ROOT)/share/man/man5/"
	install -m 644 completion/mxof.bash "$(ROOT)/share/bash-completion/completions/mxof"
	install -m 644 completion/_mxof "$(ROOT)/share/zsh/site-functions/"
	install -m 644 LICENSE "$(ROOT)/share/doc/mxof/"
	install -m 644 data/README.md "$(ROOT)/share/doc/mxof/data.md"

uninstall: ## remove what install put there
	for file in $(INSTALLED); do rm -f "$(ROOT)/$$file"; done
	for file in libmxof.a $(SHARED) $(SHARED_LINK) pkgconfig/mxof.pc; do rm -f "$(LIBRARIES)/$$file"; done
	rmdir "$(ROOT)/share/doc/mxof" "$(ROOT)/include/mxof" 2>/dev/null || true

dist: ## pack the sources as mxof-VERSION.tar.gz
	rm -rf build/dist && mkdir -p build/dist/mxof-$(VERSION)
	cp -R $(filter-out build mxof %.tar.gz,$(wildcard Makefile README.md CHANGELOG.md LICENSE .clang-* .ci bench CONTRIBUTING.md completion data docs examples include man scenarios scripts src tests themes)) build/dist/mxof-$(VERSION)
	tar -czf mxof-$(VERSION).tar.gz -C build/dist mxof-$(VERSION)

help:
	@printf '  %-10s %s\n' setup 'install what is missing to build and test' setup-dev 'the same, and the tools of lint, sanitize and fuzz' clean 'remove what was built'
	@sed -n 's/^\([a-z]*\):.*## /\1 /p' scripts/build.mk | while read -r name text; do printf '  %-10s %s\n' "$$name" "$$text"; done

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
