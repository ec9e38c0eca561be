// Chooses among the copies of a function that Highway has compiled for several instruction sets.
// Highway's own dispatch needs its shared library, whose version 1.0.3 spends 6 ms on a timer in
// every process that loads it. That is longer than most runs of `solve` take.
#pragma once

#include <type_traits>

namespace lockbench::detail {

enum class VectorLevel { baseline, sse4, avx2, avx512 };

// The best that this CPU has. Tests lower it.
extern VectorLevel vector_level;

// All but `baseline` may be null.
template <class T>
T for_vector_level(T baseline, std::type_identity_t<T> sse4, std::type_identity_t<T> avx2,
                   std::type_identity_t<T> avx512) {
  if (avx512 && vector_level >= VectorLevel::avx512) return avx512;
  if (avx2 && vector_level >= VectorLevel::avx2) return avx2;
  return sse4 && vector_level >= VectorLevel::sse4 ? sse4 : baseline;
}

}  // namespace lockbench::detail

// After <hwy/highway.h>, under HWY_ONCE.
#define LOCKBENCH_DISPATCH(function)                                          \
  for_vector_level(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), \
                   HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function))
