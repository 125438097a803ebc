// The CPU features that kernels may need.
#pragma once

enum cpu_feature {
    CPU_AVX2 = 1 << 0,
    CPU_BMI1 = 1 << 1,
    CPU_BMI2 = 1 << 2,
    CPU_POPCNT = 1 << 3,
    CPU_AVX512F = 1 << 4,
    CPU_AVX512BW = 1 << 5,
    CPU_AVX512DQ = 1 << 6,
    CPU_AVX512VL = 1 << 7,
    CPU_AVX512VBMI = 1 << 8,
    CPU_AVX512VBMI2 = 1 << 9,
    CPU_AVX512BITALG = 1 << 10,
    CPU_GFNI = 1 << 11,

    CPU_FOR_AVX2 = CPU_AVX2 | CPU_BMI1 | CPU_BMI2 | CPU_POPCNT,
    CPU_FOR_AVX512 = CPU_FOR_AVX2 | CPU_AVX512F | CPU_AVX512BW | CPU_AVX512DQ | CPU_AVX512VL |
                     CPU_AVX512VBMI | CPU_AVX512VBMI2 | CPU_AVX512BITALG | CPU_GFNI,
};

// The same two sets, as compilers name them.
#define AVX2_FEATURES "avx2,bmi,bmi2,popcnt"
#define AVX512_FEATURES                                                                            \
    "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg,gfni"

// What this CPU has, less the features named in TWINSOLVE_CPU_DISABLE.
unsigned cpu_features(void);
// The name of the first of these features, or NULL if there are none.
const char *cpu_feature_name(unsigned features);
