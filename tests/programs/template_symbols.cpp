// Uses every template, kind and kernel on the one type `own_item`, for a look at the symbols.
#define SPARR_CXX
#include "sparsearray.h"

struct own_item {
    float x;
};

struct own_item_with_destructor : own_item {
    ~own_item_with_destructor() { x = 0; }
};

template <class Array> static size_t use_kernels(Array &a) {
    own_item out[1];
    Array copy(a);
    a = copy;
    a = static_cast<Array &&>(copy);
    a.add({});
    return a.update([](typename Array::value_type &item) { return ++item.x > 9; }) +
           a.output(out, 1, [](own_item &to, const own_item &item) { return (to = item).x > 0; });
}

template <class T, int Kind> static size_t use_swarm() {
    sparr::swarm<T, Kind> a;
    a.spawn(9, [](T &item, uint32_t) { item.x = 1; });
    for (const auto id : a.ids()) a.erase(id);
    return use_kernels(a);
}

template <class Rows> static size_t use_rows(Rows a) {
    Rows copy(a);
    a = static_cast<Rows &&>(copy);
    a.emplace();
    for (auto &item : a) item.x++;
    a.erase(a.begin());
    return a.erase_if([](own_item &item) { return item.x > 9; });
}

extern "C" size_t use_all();
size_t use_all() {
    typedef own_item_with_destructor object;
    sparr::tiles<own_item, 9> fixed;
    sparr::tiles<own_item> sized(9);
    return use_swarm<object, SPARR_PACKED_ROWS>() + use_swarm<own_item, SPARR_BIRTH_ROWS>() +
           use_swarm<object, SPARR_STABLE_ROWS>() + use_swarm<own_item, SPARR_PACKED_TILES>() +
           use_swarm<own_item, SPARR_BIRTH_TILES>() + use_swarm<own_item, SPARR_STABLE_TILES>() +
           use_rows(sparr::swarm<object, SPARR_BIRTH_ROWS>()) + use_rows(sparr::pool<object, 9>()) +
           use_rows(sparr::pool<own_item>(9)) + use_kernels(fixed) + use_kernels(sized);
}
