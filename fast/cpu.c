#include "fast/cpu.h"

#include <stdlib.h>
#include <string.h>

// Each feature's bit, our name for it, and the compilers'.
// clang-format off
#define EACH_FEATURE(FEATURE) \
    FEATURE(CPU_AVX2, "avx2", "avx2") \
    FEATURE(CPU_BMI1, "bmi1", "bmi") \
    FEATURE(CPU_BMI2, "bmi2", "bmi2") \
    FEATURE(CPU_POPCNT, "popcnt", "popcnt") \
    FEATURE(CPU_AVX512F, "avx512", "avx512f") \
    FEATURE(CPU_AVX512BW, "avx512bw", "avx512bw") \
    FEATURE(CPU_AVX512DQ, "avx512dq", "avx512dq") \
    FEATURE(CPU_AVX512VL, "avx512vl", "avx512vl") \
    FEATURE(CPU_AVX512VBMI, "avx512vbmi", "avx512vbmi") \
    FEATURE(CPU_AVX512VBMI2, "avx512vbmi2", "avx512vbmi2") \
    FEATURE(CPU_AVX512BITALG, "avx512bitalg", "avx512bitalg") \
    FEATURE(CPU_GFNI, "gfni", "gfni")
// clang-format on

#define AS_ROW(bit, ours, compilers) {bit, ours, compilers},
#define IF_PRESENT(bit, ours, compilers) | (__builtin_cpu_supports(compilers) ? (bit) : 0U)

static const struct feature {
    unsigned bit;
    const char *ours, *compilers;
} table[] = {EACH_FEATURE(AS_ROW){0}};

static bool is_listed(const char *list, const char *name) {
    while (list && *list) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(name) && memcmp(list, name, length) == 0)
            return true;
        list += length + (list[length] != '\0');
    }
    return false;
}

unsigned cpu_features(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    unsigned features = 0 EACH_FEATURE(IF_PRESENT);
#else
    unsigned features = 0;
#endif
    const char *disabled = getenv("TWINSOLVE_CPU_DISABLE");
    for (const struct feature *feature = table; feature->bit; feature++)
        if (is_listed(disabled, feature->ours) || is_listed(disabled, feature->compilers))
            features &= ~feature->bit;
    return features;
}

const char *cpu_feature_name(unsigned features) {
    const struct feature *feature = table;
    while (feature->bit && !(features & feature->bit))
        feature++;
    return feature->ours;
}
