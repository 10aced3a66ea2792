#define NAME "SlotMapSA"
#define GENERATOR SPARR_SLOT_MAP
#include "variant.h"
