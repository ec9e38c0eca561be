// The binary heap, as std::priority_queue, under four rules for breaking ties. A rule makes a key,
// lowest first, from f, h and the number of pushes so far. Small costs get narrower keys, which
// compare and move faster.
#pragma once

#include <cstdint>
#include <queue>
#include <type_traits>
#include <vector>

#include "algorithms/open/containers.h"
#include "algorithms/part.h"

namespace lockbench::detail {

// As people write it. Ties fall as the library's heap leaves them.
template <bool kSmall>
struct ByCost {
  using Key = std::conditional_t<kSmall, std::int32_t, Cost>;
  static Key key(CostPriority priority, std::uint64_t /*pushes*/) { return priority.cost; }
  static Cost cost(Key key) { return key; }
};

// One number, so one comparison: | f: 27 bits | age: 37 bits |, or 64 bits of each.
template <bool kSmall, bool kNewestFirst>
struct ByCostThenAge {
  using Key = std::conditional_t<kSmall, std::uint64_t, __uint128_t>;
  static constexpr int kAgeBits = kSmall ? 37 : 64;
  static constexpr auto kOldest = static_cast<std::uint64_t>((Key{1} << kAgeBits) - 1);

  static Key key(CostPriority priority, std::uint64_t pushes) {
    return static_cast<Key>(priority.cost) << kAgeBits | (kNewestFirst ? kOldest - pushes : pushes);
  }
  static Cost cost(Key key) { return static_cast<Cost>(key >> kAgeBits); }
};

template <bool kSmall>
using ByCostThenNewest = ByCostThenAge<kSmall, true>;
template <bool kSmall>
using ByCostThenOldest = ByCostThenAge<kSmall, false>;

// Newest first among equal h, so that the counts are the same in every standard library.
struct ByCostThenDepth {
  struct Key {
    // One subtraction with borrow, since a branch on equal f would be unpredictable.
    bool operator>(const Key& other) const {
      return costs() + (pushes < other.pushes ? 1 : 0) > other.costs();
    }
    __uint128_t costs() const { return __uint128_t{f} << 64 | h; }

    std::uint64_t f, h, pushes;
  };
  static Key key(CostPriority priority, std::uint64_t pushes) {
    return {static_cast<std::uint64_t>(priority.cost),
            static_cast<std::uint64_t>(priority.remaining), pushes};
  }
  static Cost cost(const Key& key) { return static_cast<Cost>(key.f); }
};

// The same in one word: | f: 18 bits | h: 18 bits | age: 28 bits |
struct NarrowByCostThenDepth {
  using Key = std::uint64_t;
  static constexpr int kCostBits = 18;
  static constexpr int kAgeBits = 28;
  static constexpr Key kOldest = (Key{1} << kAgeBits) - 1;

  static bool holds(CostPriority priority, std::uint64_t pushes) {
    return static_cast<Key>(priority.cost | priority.remaining) >> kCostBits == 0 &&
           pushes <= kOldest;
  }
  static Key key(CostPriority priority, std::uint64_t pushes) {
    return (static_cast<Key>(priority.cost) << kCostBits | priority.remaining) << kAgeBits |
           (kOldest - pushes);
  }
  static Cost cost(Key key) { return static_cast<Cost>(key >> (kCostBits + kAgeBits)); }
  static ByCostThenDepth::Key widened(Key key) {
    const auto remaining = static_cast<Cost>(key >> kAgeBits & ((Key{1} << kCostBits) - 1));
    return ByCostThenDepth::key({cost(key), remaining}, kOldest - (key & kOldest));
  }
};

template <class State, class Allocator>
class DeepHeap;

template <class State, class Allocator, class Order>
class Heap {
 public:
  static constexpr bool kAnyOrder = true;

  void reset(Cost /*lowest*/) {
    queue_.clear();
    pushes_ = 0;
  }
  bool empty() const { return queue_.empty(); }
  void push(const State& state, CostPriority priority) {
    queue_.push({Order::key(priority, ++pushes_), state});
  }
  CostEntry<State> pop() {
    CostEntry<State> entry{queue_.top().state, Order::cost(queue_.top().key)};
    queue_.pop();
    return entry;
  }

 private:
  template <class, class>
  friend class DeepHeap;

  struct Entry {
    typename Order::Key key;
    State state;
    bool operator<(const Entry& other) const { return key > other.key; }
  };
  struct Queue : std::priority_queue<Entry, std::vector<Entry, Rebound<Allocator, Entry>>> {
    void clear() { this->c.clear(); }  // keeps the memory
  };

  Queue queue_;
  std::uint64_t pushes_ = 0;
};

// It has narrow keys until a search outgrows them.
template <class State, class Allocator>
class DeepHeap {
 public:
  static constexpr bool kAnyOrder = true;

  void reset(Cost lowest) {
    narrow_.reset(lowest);
    wide_.reset(lowest);
    is_narrow_ = true;
  }
  bool empty() const { return is_narrow_ ? narrow_.empty() : wide_.empty(); }
  void push(const State& state, CostPriority priority) {
    if (is_narrow_) {
      if (NarrowByCostThenDepth::holds(priority, narrow_.pushes_ + 1))
        return narrow_.push(state, priority);
      widen();
    }
    wide_.push(state, priority);
  }
  CostEntry<State> pop() { return is_narrow_ ? narrow_.pop() : wide_.pop(); }

 private:
  [[gnu::cold, gnu::noinline]] void widen() {
    for (auto& queue = narrow_.queue_; !queue.empty(); queue.pop())
      wide_.queue_.push({NarrowByCostThenDepth::widened(queue.top().key), queue.top().state});
    wide_.pushes_ = narrow_.pushes_;
    is_narrow_ = false;
  }

  Heap<State, Allocator, NarrowByCostThenDepth> narrow_;
  Heap<State, Allocator, ByCostThenDepth> wide_;
  bool is_narrow_ = true;
};

template <class State, class Allocator>
using PlainHeap = Heap<State, Allocator, ByCost<false>>;

template <template <bool> class Order>
struct HeapPart : OpenPart<PlainHeap> {
  template <class State, class Allocator, CostBounds kBounds>
  using Queue = Heap<State, Allocator, Order<kBounds.small>>;
};

template <>
struct Part<"heap"> : HeapPart<ByCost> {
  static constexpr const char* kHelp = "std::priority_queue on f alone";
};

template <>
struct Part<"heap-lifo"> : HeapPart<ByCostThenNewest> {
  static constexpr const char* kHelp = "A heap; newest first among equals";
  static constexpr Ties kTies = Ties::newest_first;
};

template <>
struct Part<"heap-fifo"> : HeapPart<ByCostThenOldest> {
  static constexpr const char* kHelp = "A heap; oldest first among equals";
  static constexpr Ties kTies = Ties::oldest_first;
};

template <>
struct Part<"heap-deep"> : OpenPart<DeepHeap> {
  static constexpr const char* kHelp = "A heap; lowest h first among equals";
  static constexpr Ties kTies = Ties::deepest_first;
};

}  // namespace lockbench::detail
