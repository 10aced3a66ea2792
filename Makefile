# Every command that a person types. Each is a line or two here, and the work is in its script.

# Cross toolchains export SIZE as the name of a program, which is not meant for us.
ifneq ($(origin SIZE),command line)
SIZE := $(if $(filter-out %size,$(value SIZE)),$(value SIZE))
endif
# A conda environment exports CXXFLAGS, which would tune only the C++ containers.
ifneq ($(origin CXXFLAGS),command line)
CXXFLAGS :=
endif
COMPILERS ?= gcc clang
OPT ?= -O2
SWEPT ?= swarm_packed_tiles tiles bitmap bitmap_delete_if columns packed_array packed_columns alive_flags plf_colony entt_stable
TO ?= plots
PREFIX ?= /usr/local
BUILD = build

# Settings reach the scripts through the environment, exactly as typed: neither make nor a shell
# gets to expand them.
SETTINGS := SIZE REPETITIONS COMPILERS OPT BUILDS CONTAINERS WORKLOADS SWEPT FORMAT \
	PARTICLE CAPACITY BATCH PERIOD FRAMES EXTRA CPPFLAGS CXXFLAGS LDLIBS ENTT BENCHMARK A B TO ONLY MATRIX PREFIX DESTDIR
$(foreach name,$(SETTINGS),$(eval override $(name) := $$(value $(name))))
export $(SETTINGS) SETTINGS BUILD MAKE

unknown := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
$(foreach name,$(filter-out BUILD CC CFLAGS FUZZ_SECONDS,$(unknown)),$(warning no setting is named $(name); see docs/benchmark.md))
$(if $(word 2,$(BUILD)),$(error BUILD is the directory for the output, without spaces; compilers go in BUILDS))

# Commands run in the order typed, and never beside a timing. The scripts build in parallel.
.NOTPARALLEL:

help: ## List the commands
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | awk -F '\t' '{ printf "  make %-19s %s\n", $$1, $$2 }'
	@echo 'Settings, such as BUILDS="gcc -O2; clang -O3" CONTAINERS="bitmap tiles", are in docs/benchmark.md.'

setup: ## Install what test and charts need, with apt
	@sh tools/setup.sh base $(filter fireworks,$(MAKECMDGOALS))

setup-fireworks: ## Install SDL2 for the fireworks too
	@sh tools/setup.sh base fireworks

setup-lint: ## Install what lint and coverage need too
	@sh tools/setup.sh base fireworks lint

setup-portability: ## Install the compilers, emulators and debuggers that portability needs
	@sh tools/setup.sh base fireworks portability

setup-release: ## Install wine too, in which a release runs the code for MSVC
	@sh tools/setup.sh base fireworks lint portability release

header: ## Join variants/ into sparsearray.h
	@mkdir -p $(BUILD)
	@awk -f tools/join.awk variants/all.h >$(BUILD)/joined.h
	@cmp -s $(BUILD)/joined.h sparsearray.h || cp $(BUILD)/joined.h sparsearray.h

test: ## Run the tests; ONLY=pattern picks some
	@sh tests/run.sh library benchmark docs

portability: ## Test with other compilers, processors, debuggers and build systems
	@sh tests/run.sh tools toolchains

fuzz: ## Fuzz the model test, briefly or for FUZZ_SECONDS
	@sh tests/fuzz/run.sh

coverage: ## Report what the tests miss in variants/, and fail if that is much
	@sh tests/coverage/run.sh

lint: ## Check the format, and run the linters and the type checks
	@sh tests/run.sh style

format: ## Format the code
	@sh -c '. tools/project.sh && clang-format -i $$(c_sources) && black $$BLACK'
	@$(MAKE) -s header

examples: $(addprefix $(BUILD)/examples/,drops waterfall lockstep sparks missiles) ## Build the examples

# Apple's compiler has no OpenMP, and the example then runs on one thread.
$(BUILD)/examples/sparks: OPENMP = $(shell echo 'int main(void) { return 0; }' | \
	$(CC) -fopenmp -x c - -o /dev/null 2>/dev/null && echo -fopenmp)
$(BUILD)/examples/%: examples/%.c sparsearray.h
	@mkdir -p $(@D)
	$(CC) -std=c99 -O2 $(OPENMP) -I. $(CFLAGS) $< -o $@

fireworks: $(BUILD)/examples/fireworks ## Build the example that needs SDL2

$(BUILD)/examples/fireworks: examples/fireworks.c sparsearray.h
	@pkg-config --exists sdl2 || { echo 'error: SDL2 was not found (on Debian: sudo apt-get install libsdl2-dev pkg-config)' >&2; exit 2; }
	@mkdir -p $(@D)
	$(CC) -std=c99 -O2 -I. $(CFLAGS) $< $$(pkg-config --cflags --libs sdl2) -lm -o $@

bench: ## Build the benchmark, to run it by hand
	@sh bench/scripts/build.sh pxs

charts: ## Time the main containers on the main workloads, and draw build/charts/
	@sh bench/scripts/run.sh pxs charts

sweeps: ## Vary occupancy, capacity and item size, and draw build/sweeps/
	@sh bench/scripts/run.sh sweeps sweeps

questions: ## Time the bit scans and the lists, and draw build/questions/
	@sh bench/scripts/run.sh questions questions

costs: ## Time bulk work, loading, threads and compiling, and draw build/costs/
	@sh bench/scripts/run.sh costs costs

kernels: ## Time kernels as games write them, and draw build/kernels/
	@sh bench/scripts/run.sh kernels kernels

study: ## Repeat the 2017 study beside its published figures, and draw build/study/
	@sh bench/scripts/run.sh study study

explain: ## Count instructions, branch misses and cache misses an update, with valgrind
	@sh bench/scripts/explain.sh

compare: ## Set the results in directory A beside those in B, and test the differences
	@sh bench/scripts/compare.sh

report: ## Write the latest results as one file, build/report.html
	@sh bench/scripts/report.sh

publish: ## Copy the charts and their data into plots/, or into TO
	@sh bench/scripts/publish.sh

install: ## Install the header, its package files, check-simd and the debuggers' printers under PREFIX
	@sh tools/install.sh install

uninstall: ## Remove what install put there
	@sh tools/install.sh uninstall

dist: ## Write build/sparsearray-VERSION.tar.gz
	@sh tools/dist.sh

clean: ## Remove build/
	rm -rf $(BUILD)

.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' Makefile)
