#include "check.hpp"

int main() {
    test_awkward();
    test_model();
    test_pool();
    test_lifetimes();
    test_tiles();
    test_swarm();
    test_hive();
    test_kinds();
    test_engine();
    test_reentry();
}
