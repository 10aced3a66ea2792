// The unit tests' assertions and hooks, for C++. The header is first included without SPARR_CXX.
#ifndef CHECK_HPP
#define CHECK_HPP

extern "C" {
#include "../unit/check.h"
}

#define SPARR_CXX
#include "sparsearray.h"

#include <cstring>

// Makes either form of a template in memory that held garbage.
template <class Array> class in_dirty_memory {
  public:
    template <class... Capacity> explicit in_dirty_memory(Capacity... capacity) {
        std::memset(memory, 0xa5, sizeof memory);
        use(memory);
        array = new (memory) Array(capacity...);
    }
    in_dirty_memory(const in_dirty_memory &) = delete;
    ~in_dirty_memory() { array->~Array(); }
    Array &operator*() { return *array; }

  private:
    static void use(const void *p) { __asm__ volatile("" : : "r"(p) : "memory"); }
    alignas(Array) unsigned char memory[sizeof(Array)];
    Array *array;
};

void test_awkward();
void test_engine();
void test_hive();
void test_kinds();
void test_pool();
void test_reentry();
void test_lifetimes();
void test_swarm();
void test_tiles();
void test_model();

#endif
