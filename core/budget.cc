#include "core/budget.h"

#include <fmt/format.h>

#include <utility>

#include "core/text.h"
#include "core/thread_use.h"

constinit thread_local const lockbench::Interruptible* lockbench::Interruptible::current_ = nullptr;

namespace lockbench::detail {

constinit thread_local Budget* Budget::innermost_ = nullptr;

Budget::Budget(const Limits& limits, Allowance* allowance)
    : limits_(limits), allowance_(allowance), outer_(std::exchange(innermost_, this)) {
  // Reading the clock would take a tenth of the quickest solves.
  if (limits.max_seconds < std::numeric_limits<double>::infinity()) {
    began_ = running_time();
  } else if (Interruptible::current() == nullptr) {
    next_clock_reading_ = UINT64_MAX;
  }
}

Budget::~Budget() { innermost_ = outer_; }

void Budget::charge(std::uint64_t bytes) {
  if (!has_room_for(bytes)) {
    throw OutOfMemory(
        fmt::format("the search needs {} of memory or more; the limit is {} (--max-memory)",
                    format_bytes(bytes_ + bytes), format_bytes(limits_.max_bytes)));
  }
  bytes_ += bytes;
  counters_.peak_bytes = std::max(counters_.peak_bytes, bytes_);
}

void Budget::stop_at_expanded() const {
  throw LimitReached(fmt::format("the search needs to expand more than {} states (--max-expanded)",
                                 limits_.max_expanded));
}

void Budget::check_clock() {
  constexpr std::uint64_t kStatesBetweenReadings = 1024;
  if (next_clock_reading_ == UINT64_MAX) return;
  next_clock_reading_ = counters_.expanded + kStatesBetweenReadings;
  Interruptible::check();
  const std::chrono::duration<double> taken = running_time() - began_;
  if (taken.count() <= limits_.max_seconds) return;
  throw LimitReached(
      fmt::format("the search needs more than {} s (--max-seconds)", limits_.max_seconds));
}

// A stage that has begun may overrun the allowance by this factor, since estimates are rough and
// giving up wastes all that was done.
constexpr double kOverrun = 1.5;

bool Budget::affords(double steps) const {
  return allowance_ == nullptr ||
         allowance_->covers(
             std::max(steps, (static_cast<double>(counters_.work) + steps) / kOverrun));
}

void Budget::check_work() {
  constexpr std::uint64_t kStepsBetweenReadings = 1 << 20;
  if (allowance_ == nullptr) next_work_check_ = counters_.work + kStepsBetweenReadings;
  if (!affords(0)) throw LimitReached(kNotWorthPreparing);
  check_clock();
}

void require_memory(std::string_view who, std::uint64_t bytes, std::uint64_t max_bytes) {
  if (bytes <= max_bytes) return;
  throw OutOfMemory(fmt::format("{} needs {} of memory; the limit is {} (--max-memory)", who,
                                format_bytes(bytes), format_bytes(max_bytes)));
}

}  // namespace lockbench::detail
