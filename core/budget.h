// Counts what a solve uses, and stops it at its limits.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "core/options.h"
#include "core/zeroed_array.h"

namespace lockbench::detail {

// docs/method.md defines them.
struct Counters {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t peak_bytes = 0;
  std::uint64_t work = 0;  // see Budget::work()
};

// How much work a preparation is worth.
class Allowance {
 public:
  virtual ~Allowance() = default;
  virtual bool covers(double work) = 0;
};

inline constexpr const char* kNotWorthPreparing = "preparing would take longer than it saves";

// While a budget lives, it is charged for every CountingAllocator on its thread.
class Budget {
 public:
  explicit Budget(const Limits& limits, Allowance* allowance = nullptr);
  ~Budget();
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  // The innermost on this thread; null if there is none.
  static Budget* current() { return innermost_; }

  // These three throw LimitReached, and then count nothing.
  void charge(std::uint64_t bytes);
  void expand(std::uint64_t states = 1) {
    if (states > limits_.max_expanded - counters_.expanded) stop_at_expanded();
    if (counters_.expanded >= next_clock_reading_) check_clock();
    counters_.expanded += states;
  }
  void check_clock();

  // Tells of work that expands no states, such as building a table. A step takes about a
  // nanosecond. Throws LimitReached if time is up, or if the work is far beyond the allowance.
  void work(std::uint64_t steps) {
    if ((counters_.work += steps) >= next_work_check_) check_work();
  }
  // Whether the allowance covers a stage that is likely to take so many steps.
  bool affords(double steps) const;

  void refund(std::uint64_t bytes) { bytes_ -= std::min(bytes, bytes_); }
  void generate(std::uint64_t states = 1) { counters_.generated += states; }
  bool has_room_for(std::uint64_t bytes) const { return bytes <= limits_.max_bytes - bytes_; }

  const Limits& limits() const { return limits_; }
  const Counters& counters() const { return counters_; }
  // What is charged now.
  std::uint64_t bytes() const { return bytes_; }

 private:
  [[noreturn]] void stop_at_expanded() const;
  void check_work();

  static constinit thread_local Budget* innermost_;

  Limits limits_;
  Allowance* allowance_;
  Budget* outer_;
  std::chrono::steady_clock::time_point began_;
  std::uint64_t next_clock_reading_ = 0;
  std::uint64_t next_work_check_ = 0;
  std::uint64_t bytes_ = 0;
  Counters counters_;
};

// The allocator of every seen set and open list. A timed search runs without a budget.
template <class T>
struct CountingAllocator {
  using value_type = T;

  CountingAllocator() = default;
  template <class Other>
  CountingAllocator(const CountingAllocator<Other>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T is a pointer in a hash set's bucket array
  T* allocate(std::size_t count) {
    if (Budget* const budget = Budget::current()) [[unlikely]] {
      budget->charge(count * sizeof(T));
    }
    return PagedAllocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) {
    if (Budget* const budget = Budget::current()) [[unlikely]] {
      budget->refund(count * sizeof(T));
    }
    PagedAllocator<T>().deallocate(memory, count);
  }
  // NOLINTEND(bugprone-sizeof-expression)

  template <class Other>
  bool operator==(const CountingAllocator<Other>& /*other*/) const {
    return true;
  }
};

// Chunks that take some tens of milliseconds, page faults and cache misses included.
inline constexpr std::uint64_t kBytesPerChunk = 1 << 25;
inline constexpr std::uint64_t kKeysPerChunk = 1 << 15;

// A loop adds up about so much work before it calls Budget::work().
inline constexpr std::uint64_t kWorkBetweenReports = 1 << 18;

// For long work that expands no states, such as clearing or loading a set. Calls work(begin, end)
// on chunks that cover [0, count), and between them throws LimitReached if the thread has a budget
// whose time is up.
template <class Work>
inline void in_chunks(std::uint64_t count, std::uint64_t chunk, Work&& work) {
  for (std::uint64_t begin = 0;; begin += chunk) {
    work(begin, std::min(count, begin + chunk));
    if (count - begin <= chunk) return;
    if (Budget* const budget = Budget::current()) budget->check_clock();
  }
}

template <class T>
inline void interruptible_fill(T* first, std::uint64_t count, T value) {
  in_chunks(count, kBytesPerChunk / sizeof(T), [=](std::uint64_t begin, std::uint64_t end) {
    std::fill(first + begin, first + end, value);
  });
}

template <class T>
inline void interruptible_copy(const T* from, std::uint64_t count, T* to) {
  in_chunks(count, kBytesPerChunk / sizeof(T), [=](std::uint64_t begin, std::uint64_t end) {
    std::copy(from + begin, from + end, to + begin);
  });
}

template <class Keys, class Visit>
inline void interruptible_for_each(const Keys& keys, Visit&& visit) {
  in_chunks(keys.size(), kKeysPerChunk,
            [&, first = keys.data()](std::uint64_t begin, std::uint64_t end) {
              for (; begin < end; ++begin) visit(first[begin]);
            });
}

}  // namespace lockbench::detail
