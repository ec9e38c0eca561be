#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "core/machine.h"
#include "core/vector_target.h"

namespace lockbench::detail {

// Those that the CPU has, from the best down.
inline void for_each_vector_target(const std::function<void()>& test) {
  const VectorLevel best = vector_level;
  for (auto level = static_cast<int>(best); level >= 0; --level) {
    vector_level = static_cast<VectorLevel>(level);
    SCOPED_TRACE(vector_target());
    test();
  }
  vector_level = best;
}

}  // namespace lockbench::detail
