// A bucket queue whose buckets each span many keys, as in delta-stepping (Meyer and Sanders, 2003).
// A bucket is a stack, so push and pop take constant time, but keys come out only roughly in order.
//
// A search stays exact on it if it expands a node again when its cost improves, and goes on until
// the current bucket lies beyond its best path.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/options.h"

namespace lockbench::detail::grid {

template <class Item>
class CoarseBucketQueue {
 public:
  // Empties the queue. The first bucket begins at the key `least`, and each spans 2^shift keys.
  void reset(Cost least, int shift) {
    std::fill(heads_.begin() + std::min(current_, used_), heads_.begin() + used_, kNone);
    entries_.clear();
    least_ = least;
    shift_ = shift;
    current_ = used_ = 0;
  }

  // A key below the current bucket joins that bucket.
  void push(Cost key, const Item& item) {
    const auto bucket =
        static_cast<std::size_t>(std::max<Cost>((key - least_) >> shift_, current_));
    if (bucket >= heads_.size()) heads_.resize(2 * bucket + 1, kNone);
    used_ = std::max(used_, bucket + 1);
    entries_.push_back({item, heads_[bucket]});
    heads_[bucket] = static_cast<std::uint32_t>(entries_.size() - 1);
  }

  // Where the current bucket begins.
  Cost least_key() const { return least_ + (static_cast<Cost>(current_) << shift_); }

  // Returns false if no key that is left can be below `bound`.
  bool pop(Cost bound, Item& item) {
    std::size_t bucket = current_;
    while (bucket < used_ && heads_[bucket] == kNone) ++bucket;
    current_ = bucket;
    if (bucket >= used_ || least_key() >= bound) return false;
    const Entry& entry = entries_[heads_[bucket]];
    item = entry.item;
    heads_[bucket] = entry.next;
    return true;
  }

  // Visits every item that was pushed since the reset, whether or not it was popped.
  template <class Visit>
  void for_each_pushed(Visit visit) const {
    for (const Entry& entry : entries_) visit(entry.item);
  }

  // The memory that this search has used. What earlier searches left allocated does not count.
  std::uint64_t bytes() const { return entries_.size() * sizeof(Entry) + used_ * sizeof(kNone); }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct Entry {
    Item item;
    std::uint32_t next;
  };

  std::vector<std::uint32_t> heads_;  // for each bucket, the first entry of its linked list
  std::vector<Entry> entries_;
  Cost least_ = 0;
  int shift_ = 0;
  std::size_t current_ = 0;
  std::size_t used_ = 0;
};

}  // namespace lockbench::detail::grid
