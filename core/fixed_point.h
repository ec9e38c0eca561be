// Decimal weights as whole multiples of a power of ten, so that their sums are exact.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/options.h"

namespace lockbench::detail {

class FixedPoint {
 public:
  // A cost of 1 stands for 10^-decimals.
  explicit FixedPoint(int decimals = 0);
  // These take finite weights from 0 up, and keep the heaviest within a cost of `most`. The first
  // has as many decimals as fit. The second has fewer, if all weights are whole in those, to 15
  // significant digits.
  static FixedPoint finest(std::span<const double> weights, Cost most);
  static FixedPoint for_weights(std::span<const double> weights, Cost most);

  int decimals() const { return decimals_; }
  // A positive weight never becomes 0.
  Cost cost(double weight) const { return std::max<Cost>(nearest(weight * scale_), weight > 0); }
  double weight(Cost cost) const {
    return scale_ == 1 ? static_cast<double>(cost) : static_cast<double>(cost) / scale_;
  }

  struct Rounding {
    bool any = false;
    std::size_t harmed = 0;  // weights that change by more than one part in 10^5
    double example = 0;      // one of those
  };
  Rounding rounding(std::span<const double> weights) const;
  // For numbers that a program computed, among which a few are tiny by chance. Throws
  // std::invalid_argument if over one in 1,000 is harmed. Else gives the most by which any changes.
  double checked_precision(std::span<const double> weights) const;

 private:
  static Cost nearest(double value) {
    return static_cast<Cost>(value < 0x1p52 ? value + 0.5 : value);
  }
  bool is_within(double share, double weight) const;

  int decimals_;
  double scale_;
  bool fits_exactly_ = false;  // as for_weights() has found
};

}  // namespace lockbench::detail
