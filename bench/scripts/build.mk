# Builds the benchmark programs of one build into DIR, in parallel. Run by build.sh, from the top
# directory. Users' text arrives in the environment, and only the shell expands it, once.

include bench/scripts/programs.mk

.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

# The script knows whether the object is up to date.
$(DIR)/%.o: FORCE
	@sh bench/scripts/compile.sh $*

HARNESS := build_info simulation/scenario $(addprefix harness/,main options support table timing turns shim)
LIBRARIES := $${BENCHMARK:+-L"$$BENCHMARK/lib" -Wl,-rpath,"$$BENCHMARK/lib"} -lbenchmark -lstdc++ -lm -pthread

.SECONDEXPANSION:
$(addprefix $(DIR)/,$(PROGRAMS)): $(DIR)/%: $$(addprefix $(DIR)/,$$(addsuffix .o,$(HARNESS) $$($$*_PARTS))) FORCE
	@set -f; "$$COMPILER" $(if $(value LDLIBS),@$(DIR)/cppflags) $$OPT $$OPENMP $(filter %.o,$^) @$(DIR)/ldlibs $(LIBRARIES) -o $@.part
	@mv $@.part $@

FORCE:
.PHONY: FORCE
