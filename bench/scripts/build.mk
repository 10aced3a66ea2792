# Builds the benchmark programs for one compiler into DIR. Run by build.sh, from the top directory.
#
# COMPILER, OPT, ENTT and BENCHMARK are users' text. They arrive in the environment and only the
# shell expands them, once, so they are split into words but never run.

include bench/scripts/programs.mk

.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

HEADERS := sparsearray.h $(wildcard bench/*.h bench/*/*.h bench/*/*/*.h) bench/scripts/build.mk
COMMON := -I. -Ibench -Ibench/simulation -DNDEBUG
# Floats must come out the same in every container, whatever OPT says.
EXACT := -fno-fast-math -ffp-contract=off
# Not for C++: on macOS it hides what the standard library needs.
POSIX := -D_POSIX_C_SOURCE=200809L
COMPILE_C := "$$COMPILER" -x c -std=c11 $(POSIX) $$OPT $(EXACT) $(COMMON)
COMPILE_CXX := "$$COMPILER" -x c++ -std=c++17 $$OPT $(EXACT) $(COMMON) $${ENTT:+-idirafter "$$ENTT"}

# Even a killed compiler leaves no half-written file under its real name.
into_target = set -f; mkdir -p $(@D) && $1 -o $@.part && mv $@.part $@

# A shape is named KIND-CAPACITY, or DRIFTER-CAPACITY-BYTES.
shape_flags = -D$(word 1,$1)=$(or $(word 3,$1),1) -DCAPACITY=$(word 2,$1)

define shape_rules
$(DIR)/$1/%.o: bench/%.c $(HEADERS) $(DIR)/settings
	@$$(call into_target,$$(COMPILE_C) $(call shape_flags,$(subst -, ,$1)) -c $$<)
$(DIR)/$1/%.o: bench/%.cpp $(HEADERS) $(DIR)/settings
	@$$(call into_target,$$(COMPILE_CXX) $(call shape_flags,$(subst -, ,$1)) -c $$<)
endef
$(foreach shape,$(SHAPES),$(eval $(call shape_rules,$(shape))))

$(DIR)/%.o: bench/%.c $(HEADERS) $(DIR)/settings
	@$(call into_target,$(COMPILE_C) -c $<)

$(DIR)/harness/shim.o: bench/harness/shim.cpp bench/harness/shim.h $(DIR)/settings
	@$(call into_target,"$$COMPILER" -x c++ -std=c++17 $$OPT -O0 $${BENCHMARK:+-isystem "$$BENCHMARK/include"} -c $<)

# Bytes as octal escapes, so that no text can end the string.
c_string = printf '%s' $1 | od -An -v -to1 | sed 's/  */\\/g; s/\\$$//; s/.*/"&"/'

$(DIR)/build_info.o: $(DIR)/settings
	@{ echo 'const char build_compiler[] = ""'; $(call c_string,"$$COMPILER"); \
	   echo '; const char build_flags[] = ""'; $(call c_string,"$$OPT $(EXACT) -DNDEBUG"); \
	   echo ';'; } > $(@:.o=.c)
	@$(call into_target,$(COMPILE_C) -c $(@:.o=.c))

HARNESS := build_info simulation/scenario $(addprefix harness/,main options support table shim)
LIBRARIES := $${BENCHMARK:+-L"$$BENCHMARK/lib" -Wl,-rpath,"$$BENCHMARK/lib"} -lbenchmark -lstdc++ -lm -pthread

# A program depends on the list of its parts, so that removing a container relinks it.
.SECONDEXPANSION:
$(addprefix $(DIR)/,$(PROGRAMS)): $(DIR)/%: $$(addprefix $(DIR)/,$$(addsuffix .o,$(HARNESS) $$($$*_PARTS))) $(DIR)/%.parts
	@$(call into_target,"$$COMPILER" $$OPT $(filter %.o,$^) $(LIBRARIES))

$(DIR)/%.parts: FORCE
	@echo $($*_PARTS) | cmp -s - $@ || echo $($*_PARTS) > $@

FORCE:
.PHONY: FORCE
