# What each benchmark program is made of, beside the harness.

PROGRAMS := pxs sweeps questions costs kernels

sources_in = $(basename $(patsubst bench/%,%,$(sort $(wildcard bench/$1/*.c bench/$1/*.cpp))))
in_shapes = $(foreach shape,$1,$(addprefix $(shape)/,$2))

# Every file in bench/containers/, on every workload.
PXS_SHAPES := PXS-10000 PXS-1000000
pxs_PARTS := suites/workloads suites/pools suites/birth \
	$(call in_shapes,$(PXS_SHAPES) GAME-100000,simulation/reference $(call sources_in,containers))

# SWEPT comes from the Makefile.
CAPACITY_SHAPES := $(foreach capacity,1000 10000 100000 1000000 10000000,DRIFTER-$(capacity)-20)
SIZE_SHAPES := $(foreach bytes,8 16 32 64 128 256,DRIFTER-100000-$(bytes))
ROUND_SHAPES := $(addprefix EMBER-,4000 4096 4200 16000 16384 16800 64000 65536 67200)
sweeps_PARTS := suites/sweeps \
	$(call in_shapes,$(CAPACITY_SHAPES) $(SIZE_SHAPES) $(ROUND_SHAPES),simulation/reference $(addprefix containers/,$(SWEPT))) \
	$(call in_shapes,$(CAPACITY_SHAPES),suites/new_and_delete)

LISTS := $(addprefix containers/,linked_list intrusive_list unordered_linked_list)
questions_PARTS := suites/workloads \
	$(call in_shapes,$(PXS_SHAPES),simulation/reference containers/packed_array $(LISTS) $(call sources_in,questions))

costs_PARTS := suites/bulk suites/sort suites/resident suites/workloads workers \
	$(call in_shapes,PXS-1000000,simulation/reference containers/packed_array $(call sources_in,threads))

kernels_PARTS := suites/kernels

SHAPES := $(PXS_SHAPES) GAME-100000 $(CAPACITY_SHAPES) $(SIZE_SHAPES) $(ROUND_SHAPES)
