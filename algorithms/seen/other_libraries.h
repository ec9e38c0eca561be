// Well-known hash tables that are not always installed. A part whose header is missing says so.
#pragma once

#include "algorithms/seen/standard.h"

#if __has_include(<boost/unordered/unordered_flat_map.hpp>)
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#define LOCKBENCH_BOOST_FLAT_SET
#endif
#if __has_include(<ankerl/unordered_dense.h>)
#include <ankerl/unordered_dense.h>
#endif
#if __has_include(<tsl/robin_map.h>)
#include <tsl/robin_map.h>
#endif
#if __has_include(<sparsehash/dense_hash_map>)
#include <sparsehash/dense_hash_map>
#endif

namespace lockbench::detail {

struct MissingPart {
  static constexpr PartKind kKind = PartKind::seen;
  static constexpr Traits kTraits = trait::missing;
};

template <class Key, class Allocator>
using PairAllocator = Rebound<Allocator, std::pair<Key, std::uint64_t>>;

#ifdef LOCKBENCH_BOOST_FLAT_SET
// Open addressing: a key and 16/15 of a byte a slot, at most 7/8 full.
template <class Key, class Allocator, class Hash>
using UnorderedFlatSet =
    LibrarySet<boost::unordered_flat_set<Key, Hash, std::equal_to<Key>, Allocator>>;
template <class Key, class Allocator, class Hash>
using UnorderedFlatMap =
    LibraryMap<boost::unordered_flat_map<Key, std::uint64_t, Hash, std::equal_to<Key>,
                                         Rebound<Allocator, KeyAndMark<Key>>>>;
using UnorderedFlatSetPart = HashedPart<UnorderedFlatSet>;
using UnorderedFlatMapPart = HashedPart<UnorderedFlatMap>;
#else
using UnorderedFlatSetPart = MissingPart;
using UnorderedFlatMapPart = MissingPart;
#endif

#if __has_include(<ankerl/unordered_dense.h>)
// Robin Hood hashing of indexes into one dense array of entries.
template <class Key, class Allocator, class Hash>
using UnorderedDense =
    LibraryMap<ankerl::unordered_dense::map<Key, std::uint64_t, Hash, std::equal_to<Key>,
                                            PairAllocator<Key, Allocator>>>;
using UnorderedDensePart = HashedPart<UnorderedDense>;
#else
using UnorderedDensePart = MissingPart;
#endif

#if __has_include(<tsl/robin_map.h>)
// Robin Hood hashing, at most half full.
template <class Key, class Allocator, class Hash>
using RobinTable = LibraryMap<
    tsl::robin_map<Key, std::uint64_t, Hash, std::equal_to<Key>, PairAllocator<Key, Allocator>>>;
// Its clear() tests each slot in turn, so after one large search it is faster to begin anew.
template <class Key, class Allocator, class Hash>
struct RobinMap : RobinTable<Key, Allocator, Hash> {
  void reset(std::size_t room) {
    *this = {};
    RobinTable<Key, Allocator, Hash>::reset(room);
  }
};
using RobinMapPart = HashedPart<RobinMap>;
#else
using RobinMapPart = MissingPart;
#endif

#if __has_include(<sparsehash/dense_hash_map>)
// With the members that C++98 asked of an allocator, as sparsehash still does.
template <class T, class Allocator>
struct OldAllocator : Rebound<Allocator, T> {
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  template <class Other>
  struct rebind {  // NOLINT(readability-identifier-naming): the standard's name
    using other = OldAllocator<Other, Allocator>;
  };

  OldAllocator() = default;
  template <class Other>
  OldAllocator(const OldAllocator<Other, Allocator>& /*other*/) {}
  static size_type max_size() { return PTRDIFF_MAX / sizeof(T); }
};

// Quadratic probing, at most half full. Key() marks an empty slot, so that key is kept apart.
template <class Key, class Allocator, class Hash>
class DenseHashMap {
 public:
  static constexpr bool kReopens = true;

  DenseHashMap() { marks_.set_empty_key(Key()); }

  void reset(std::size_t room) {
    marks_.clear_no_resize();
    marks_.resize(room);
    of_empty_key_ = kAbsent;
  }
  bool improve(const Key& key, Cost cost) {
    return improve_mark(key == Key() ? of_empty_key_ : marks_.insert({key, kAbsent}).first->second,
                        cost);
  }
  Cost close(const Key& key) {
    return close_mark(key == Key() ? of_empty_key_ : marks_.find(key)->second);
  }
  Cost find(const Key& key) const {
    if (key == Key()) return of_empty_key_ == kAbsent ? kNoPath : cost_of_mark(of_empty_key_);
    const auto entry = marks_.find(key);
    return entry == marks_.end() ? kNoPath : cost_of_mark(entry->second);
  }

 private:
  static constexpr std::uint64_t kAbsent = UINT64_MAX;

  google::dense_hash_map<Key, std::uint64_t, Hash, std::equal_to<Key>,
                         OldAllocator<KeyAndMark<Key>, Allocator>>
      marks_;
  std::uint64_t of_empty_key_ = kAbsent;
};
using DenseHashMapPart = HashedPart<DenseHashMap>;
#else
using DenseHashMapPart = MissingPart;
#endif

template <>
struct Part<"unordered_flat_set"> : UnorderedFlatSetPart {
  static constexpr const char* kHelp = "Boost's open-addressing hash set, from Boost 1.81";
};

template <>
struct Part<"unordered_flat_map"> : UnorderedFlatMapPart {
  static constexpr const char* kHelp = "Costs in Boost's open-addressing map, from Boost 1.81";
};

template <>
struct Part<"unordered_dense"> : UnorderedDensePart {
  static constexpr const char* kHelp = "Costs in ankerl::unordered_dense::map";
};

template <>
struct Part<"robin_map"> : RobinMapPart {
  static constexpr const char* kHelp = "Costs in tsl::robin_map";
};

template <>
struct Part<"dense_hash_map"> : DenseHashMapPart {
  static constexpr const char* kHelp = "Costs in Google's dense_hash_map, of sparsehash";
};

}  // namespace lockbench::detail
