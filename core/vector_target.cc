#include "core/vector_target.h"

#include <hwy/targets.h>

#include "core/machine.h"

namespace lockbench::detail {
namespace {

// The features with which Highway compiles each target.
VectorLevel level_of_cpu() {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") ||
      !__builtin_cpu_supports("aes")) {
    return VectorLevel::baseline;
  }
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return VectorLevel::sse4;
  }
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return avx512 ? VectorLevel::avx512 : VectorLevel::avx2;
#else
  return VectorLevel::baseline;
#endif
}

}  // namespace

// Code that runs before this has been initialised finds the baseline.
VectorLevel vector_level = level_of_cpu();

std::string vector_target() {
  return hwy::TargetName(for_vector_level<std::int64_t>(
      HWY_STATIC_TARGET, HWY_TARGETS & HWY_SSE4, HWY_TARGETS & HWY_AVX2, HWY_TARGETS & HWY_AVX3));
}

}  // namespace lockbench::detail
