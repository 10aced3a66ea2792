/* The code that differs from one compiler and processor to the next. */
#include "check.h"
#include "suites.h"

static void every_scan_finds_every_lowest_bit(void) {
    for (unsigned bit = 0; bit < 64; bit++) {
        const uint64_t words[] = {(uint64_t)1 << bit, UINT64_MAX << bit,
                                  UINT64_C(0x8000000100000001) << bit};
        for (size_t i = 0; i < LENGTH(words); i++) {
            EXPECT_EQ(SPARR_CTZ(words[i]), bit);
            EXPECT_EQ(sparr_ctz_ffsll(words[i]), bit);
            EXPECT_EQ(sparr_ctz_portable(words[i]), bit);
        }
    }
}

#if SPARR_VECTOR_BYTES_
static void each_verdict_becomes_its_own_bit(void) {
    static uint32_t verdicts[64];
    EXPECT_EQ(sparr_mask_of_(verdicts), 0);
    for (size_t lane = 0; lane < 64; lane++) {
        verdicts[lane] = UINT32_MAX;
        EXPECT_EQ(sparr_mask_of_(verdicts), (uint64_t)1 << lane);
        verdicts[lane] = 0;
    }
}
#endif

void test_bits(void) {
    RUN(every_scan_finds_every_lowest_bit);
#if SPARR_VECTOR_BYTES_
    RUN(each_verdict_becomes_its_own_bit);
#endif
}
