#include "check.hpp"

int main() {
    test_model();
    test_pool();
    test_lifetimes();
    test_tiles();
}
