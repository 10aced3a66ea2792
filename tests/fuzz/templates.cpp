// libFuzzer's entry for the C++ templates: the first byte picks one, and the rest drive its model.
#include "../cxx/pass_model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2) return 0;
    begin_test("fuzz");
    const size_t subject = bytes[0] % (size_t{TEMPLATE_SUBJECTS} + pass_model::SUBJECTS);
    const choices rest = {0, bytes + 1, size - 1};
    if (subject < TEMPLATE_SUBJECTS)
        play_subject(subject, rest, 20);
    else
        pass_model::play_subject(subject - TEMPLATE_SUBJECTS, rest, 20);
    expect_nothing_left();
    return 0;
}
