# The C++ templates, under each of $compilers.

# For plf::colony and glm, which a compiler with a system root of its own would not find.
PEERS='-idirafter /usr/include'

# Usage: template_tests COMPILER [FLAG]...
template_tests() {
    "$1" -std=c99 -I. -c tests/unit/check.c -o "$tmp/check.o"
    driver=$(cxx_of "$1")
    shift
    "$driver" "$@" -I. $PEERS $STRICT tests/cxx/*.cpp "$tmp/check.o" -o "$tmp/tests"
    "$tmp/tests"
}

# Usage: built_with_templates COMPILER [FLAG]...     Builds and runs tests/programs/templates.cpp.
built_with_templates() {
    "$@" -std=c++11 -I. $STRICT tests/programs/templates.cpp -lstdc++ -lm -o "$tmp/templates"
    "$tmp/templates"
}

the_templates_raise_no_warning() { built_with_templates "$@" $(fussy_flags "$1" c++); }

# Counts the AVX2 versions that multiply whole vectors: one update and one output for each form.
lambdas_that_capture_vectorise() {
    the_templates_raise_no_warning "$@"
    objdump -d --no-show-raw-insn "$tmp/templates" |
        awk '/^[0-9a-f]+ </ { name = $2 } name ~ /run_simd_/ && /vmulps.*ymm/ { print name }' | sort -u >"$tmp/vectorised"
    same "$(grep -c updater "$tmp/vectorised") $(grep -c outputter "$tmp/vectorised")" '2 2'
}

# Counts the AVX2 versions that multiply whole vectors: two updates, an output and a spawn.
a_swarms_lambdas_vectorise() {
    "$@" -std=c++11 -I. $PEERS $STRICT $(fussy_flags "$1" c++) tests/programs/swarm_lambdas.cpp -lstdc++ -lm -o "$tmp/lambdas"
    "$tmp/lambdas"
    objdump -d --no-show-raw-insn "$tmp/lambdas" |
        awk '/^[0-9a-f]+ </ { name = $2 } name ~ /run_simd_/ && /vmulps.*ymm/ { print name }' | sort -u >"$tmp/vectorised"
    same "$(for runner in updater outputter spawner; do grep -c $runner "$tmp/vectorised"; done | paste -s -d ' ' -)" '2 1 1'
}

a_kernel_that_looks_at_its_array_sees_a_plain_loop() {
    "$(cxx_of "$1")" -std=c++11 -O2 -I. $STRICT tests/programs/observers.cpp -o "$tmp/observers"
    "$tmp/observers"
}

# A unique symbol keeps a plug-in loaded after dlclose. The linker shares a weak one among files,
# whatever processor each was built for. Those of the standard library and the compiler may stay.
# Usage: symbols_are_never_unique_and_shared_only_for_one_item_type COMPILER LEVEL
symbols_are_never_unique_and_shared_only_for_one_item_type() {
    "$(cxx_of "$1")" -std=c++11 "$2" -fPIC -I. $STRICT -c tests/programs/template_symbols.cpp -o "$tmp/symbols.o"
    nm -C --defined-only "$tmp/symbols.o" >"$tmp/symbols"
    has use_all "$tmp/symbols"
    prints '' awk '$2 == "u" || ($2 ~ /[VW]/ && /sparr/ && !/own_item/)' "$tmp/symbols"
}

# One run of the compiler, since each mistake is in a template of its own and draws its own error.
a_swarm_refuses_mistakes() {
    printf '%s\n' '#include "sparsearray.h"' >"$tmp/mistakes.cpp"
    while IFS=@ read -r message code; do
        number=$((${number:-0} + 1))
        echo "namespace n$number { using sparr::swarm; struct T { int x; }; $code }" >>"$tmp/mistakes.cpp"
        echo "$message"
    done <<END | sort | uniq -c >"$tmp/wanted"
there is no such kind@swarm<T, 0> a;
tiles must be trivially copyable@struct U { ~U(); }; swarm<U, SPARR_PACKED_TILES> a;
an item that cannot move@struct U { U(U &&) = delete; }; swarm<U, SPARR_BIRTH_ROWS> a;
need a trivially copyable item@struct U { ~U(); }; auto h = swarm<U>().hash();
tiles have no pointers@auto p = swarm<T, SPARR_STABLE_TILES>().ptr({});
tiles have no pointers@auto i = swarm<T, SPARR_BIRTH_TILES>().id_of(nullptr);
tiles have no pointers@auto i = swarm<T, SPARR_PACKED_TILES>().begin();
changes only a copy@auto n = swarm<T>().update([](T t) { return ++t.x > 9; });
changes only a copy@auto n = swarm<T>().update([](auto t) { return ++t.x > 9; }, [](T &) { return true; });
changes only a copy@auto n = swarm<T>().update([](T t) mutable { return ++t.x > 9; });
changes only a copy@auto n = swarm<T>().erase_marked([](T t) { return ++t.x > 9; });
changes only a copy@auto n = swarm<T>().output(new int, 1, [](int, const T &) { return true; });
changes only a copy@auto n = swarm<T>().spawn(1, [](T, uint32_t) {});
changes only a copy@auto n = swarm<T>().reduce(new int, [](int &, const T &) { return true; }, [](int, const int &) {});
changes only a copy@auto n = swarm<T>().load_with("", 0, [](T, const void *, size_t) { return true; });
and return nothing@auto n = swarm<T>().reduce(new int, [](int &, const T &) { return true; }, [](const int &a, const int &b) { return a + b; });
tiles have no pointers@auto i = swarm<T, SPARR_PACKED_TILES>().emplace();
tiles have no pointers@void f() { swarm<T, SPARR_PACKED_TILES>().sort([](T, T) { return true; }); }
END
    refused 'error' "$1" -x c++ -std=c++14 -DSPARR_CXX -I. -fsyntax-only "$tmp/mistakes.cpp"
    while read -r count message; do
        same "$(grep -c "error: .*$message" "$tmp/err") $message" "$count $message"
    done <"$tmp/wanted"
    does_not_compile 'cannot convert|no viable conversion' 'bool b = sparr::swarm<int>().live(sparr::swarm<char>::id());' "$1" -x c++ -DSPARR_CXX
}

a_template_refuses_what_it_cannot_hold() {
    set -- "$1" -x c++ -std=c++11
    does_not_compile "sparr" 'sparr::pool<int, 9> a;' "$@"
    set -- "$@" -DSPARR_CXX
    does_not_compile capacity_must_be_from_1_to_INT_MAX 'sparr::pool<int, 0> a;' "$@"
    does_not_compile item_must_be_trivially_copyable 'struct owner { ~owner(); }; sparr::tiles<owner, 9> a;' "$@"
}

a_function_that_changes_only_a_copy_does_not_compile() {
    set -- "$1" -x c++ -std=c++14 -DSPARR_CXX $STRICT
    start='bool copies(int); void run(sparr::tiles<int> &a, float *out) {'
    compiles "$start a.update([](const int &i) { return i > 9; }); a.update([](auto &&i) { return ++i > 9; });
        a.output(out, 9, [](auto &x, int i) { x = 1; return i > 0; });
        a.output(out, 9, [](float &x, const auto &i) { x = 1; return i > 0; }); }" "$@"
    for call in 'update([](int i) { return ++i > 9; })' 'update([](auto i) { return ++i > 9; })' 'update(copies)' \
        'output(out, 9, [](float, const int &) { return true; })' 'output(out, 9, [](auto, int) { return true; })'; do
        does_not_compile 'changes only a copy' "$start a.$call; (void)out; }" "$@" -w
    done
    compiles 'void run(sparr::tiles<int> &a, float (*out)[2]) { a.output(out, 9, [](float *v, const int &) { *v = 1; return true; }); }' "$@"
}

# Clearing the items would take a count of four million bytes, or of half a million words.
a_local_array_leaves_its_items_unwritten() {
    for template in pool tiles; do
        echo "void use(void *); void make() { sparr::$template<int, 1000000> a; use(&a); }" |
            "$1" -x c++ -O2 -I. -DSPARR_CXX -include sparsearray.h -S - -o "$tmp/local.s"
        same "$(grep -Ec 'movl.*[$]([5-9][0-9]{5}|[0-9]{7}), %e[cd]x' "$tmp/local.s")" 0
    done
}

new_may_be_a_macro() {
    compiles 'int *one(sparr::pool<int> &a) { return a.emplace(new); }' "$1" -x c++ -DSPARR_CXX -Dnew=1
}

c_ignores_the_setting() { compiles 'int sparr;' "$1" -x c -std=c99 -DSPARR_CXX $STRICT; }

for compiler in $compilers; do
    check_under clang template_tests $compiler -std=c++11 -O0 $SANITIZE -DSPARR_POISON
    check_under gcc template_tests $compiler -std=c++20 -O0
    release_check template_tests $compiler -std=c++20 -O2
    release_check template_tests $compiler -std=c++20 -O2 -fno-exceptions
    check_under clang the_templates_raise_no_warning $compiler -O0 -DSPARR_PORTABLE -fno-exceptions -fno-rtti
    for flags in -O0 -Og '-O3 -DPACKED' '-O2 -DSPARR_PORTABLE'; do release_check the_templates_raise_no_warning $compiler $flags; done
    if is_x86_64; then
        check lambdas_that_capture_vectorise $compiler -O2 -DPACKED
        release_check lambdas_that_capture_vectorise $compiler -O2
        check_under 'gcc|clang' a_swarms_lambdas_vectorise $compiler -O2 -fno-exceptions
        for kind in BIRTH STABLE; do release_check a_swarms_lambdas_vectorise $compiler -O2 -DKIND=SPARR_${kind}_TILES; done
        case $compiler in */conda/*gcc) check a_local_array_leaves_its_items_unwritten $compiler ;; esac
    fi
    check_under 'gcc|clang' a_kernel_that_looks_at_its_array_sees_a_plain_loop $compiler
    check_under 'gcc|clang' symbols_are_never_unique_and_shared_only_for_one_item_type $compiler -O0
    release_check symbols_are_never_unique_and_shared_only_for_one_item_type $compiler -O2
    check_under gcc a_template_refuses_what_it_cannot_hold $compiler
    check_under 'gcc|clang' a_function_that_changes_only_a_copy_does_not_compile $compiler
    check_under gcc a_swarm_refuses_mistakes $compiler
    check_under gcc new_may_be_a_macro $compiler
    check_under gcc c_ignores_the_setting $compiler
done
