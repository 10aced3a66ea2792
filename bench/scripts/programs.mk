# What each benchmark program is made of, beside the harness. choose.sh sets TIMED, BRIEFLY, WORKLOADS and CAPACITY.

PROGRAMS := pxs sweeps questions costs kernels study

sources_in = $(basename $(patsubst bench/%,%,$(sort $(wildcard bench/$1/*.c bench/$1/*.cpp))))
in_shapes = $(foreach shape,$1,$(addprefix $(shape)/,$2))

# $(call simulated,SHAPES,CONTAINERS)
simulated = $(call in_shapes,$1,simulation/reference $2)

# $(call for,WORKLOADS,PARTS) gives the parts if one of those workloads is wanted.
for = $(if $(filter $1,$(WORKLOADS)),$2)

WIDELY := $(filter-out $(BRIEFLY),$(TIMED))
pxs_PARTS := suites/workloads $(call for,pools,suites/pools) $(call for,birth,suites/birth) \
	$(call for,high low burst,$(call simulated,PXS-10000,$(TIMED))) \
	$(call for,large,$(call simulated,PXS-1000000,$(WIDELY))) \
	$(call for,game,$(call simulated,GAME-100000,$(WIDELY))) \
	$(call for,steady short explosions tail,$(call simulated,GAME-16384,$(WIDELY))) \
	$(call for,million,$(call simulated,GAME-1048576,$(WIDELY))) \
	$(call for,custom,$(call simulated,OWN_PARTICLE-$(CAPACITY),simulation/member_bits suites/custom $(TIMED)))

CAPACITY_SHAPES := $(foreach capacity,1000 10000 100000 1000000 10000000,DRIFTER-$(capacity)-20)
SIZE_SHAPES := $(foreach bytes,8 16 32 64 128 256,DRIFTER-100000-$(bytes))
ROUND_SHAPES := $(addprefix EMBER-,4000 4096 4200 16000 16384 16800 64000 65536 67200)
sweeps_PARTS := suites/sweeps $(call simulated,$(CAPACITY_SHAPES) $(SIZE_SHAPES) $(ROUND_SHAPES),$(TIMED)) \
	$(call in_shapes,$(CAPACITY_SHAPES),suites/new_and_delete)

LISTS := $(addprefix containers/,linked_list intrusive_list unordered_linked_list)
questions_PARTS := suites/workloads \
	$(call simulated,PXS-10000 PXS-1000000,containers/packed_array $(LISTS) $(call sources_in,questions))

costs_PARTS := $(addprefix suites/,bulk sort resident workloads threads swarms engine growth hive swirl compile) \
	$(call simulated,PXS-1000000 $(addprefix EMBER-,16384 131072 1048576),containers/packed_array $(call sources_in,threads))

kernels_PARTS := suites/kernels suites/idioms $(call in_shapes,WRITTEN-0 CURED-0,$(call sources_in,effects))

STUDIED := bitmap chunk static_chunk linked_list linked_list_bitmap double_linked_list unordered_linked_list reordering
study_PARTS := suites/workloads $(call simulated,PXS-10000,$(addprefix containers/,$(STUDIED)))
