// The bitboard's layers on a single tile, from both ends. That is no fewer layers where a path
// exists, but a pocket of any size around either end runs dry in as many layers as it is deep.
#include <array>
#include <bit>
#include <cstring>

#include "core/vector_target.h"
#include "domains/lock/auto/classic.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "domains/lock/auto/classic_bitboard.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "domains/lock/bitboard/decimal_moves-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockbench::detail::HWY_NAMESPACE {
namespace {

// Chosen on `maze` and on `reachable` at densities 0.7 and 0.8.
constexpr std::uint64_t kThinLayerWords = 4;
constexpr int kMostThinLayers = 20;

// A bit for each of 64 stamps, set if it says dead.
HWY_INLINE void store_dead_bits(const ClassicClosedSet::Stamp* stamps, ClassicClosedSet::Stamp dead,
                                std::uint64_t& bits) {
  const hn::CappedTag<std::uint8_t, 64> d;
  if (hn::Lanes(d) < 8 || std::endian::native != std::endian::little) {
    bits = 0;
    for (int i = 0; i < 64; ++i) bits |= std::uint64_t{stamps[i] == dead} << i;
    return;
  }
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(stamps);
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    std::array<std::uint8_t, 8> mask;  // Highway may write all eight, however few the lanes
    hn::StoreMaskBits(d,
                      hn::Eq(hn::LoadU(d, bytes + i), hn::Set(d, static_cast<std::uint8_t>(dead))),
                      mask.data());
    std::memcpy(reinterpret_cast<std::uint8_t*>(&bits) + i / 8, mask.data(), hn::Lanes(d) / 8);
  }
}

// All that one end has reached.
class Reach {
 public:
  HWY_INLINE explicit Reach(std::uint32_t code) {
    const ClassicPlace place(code);
    newest_ = place.word < kDecimalTileWords ? 0 : kDecimalTileWords;
    planes_[place.word] = place.bit;
  }

  std::uint64_t grown_words() const { return grown_words_; }

  HWY_INLINE void grow(const ClassicPlanes& open) {
    const std::uint64_t* const from = planes_.data() + newest_;
    newest_ = kDecimalTileWords - newest_;
    WordVector unchanged = hn::Zero(Words());
    turn_decimal_tile(from,
                      StoreReached{open.data() + newest_, planes_.data() + newest_, unchanged});
    grown_words_ = kDecimalTileWords + sum_lanes(unchanged);
  }

  HWY_INLINE bool meets(const Reach& other) const {
    if (newest_ != other.newest_) return false;
    const Words d;
    WordVector shared = hn::Zero(d);
    for (int word = newest_; word < newest_ + kDecimalTileWords; word += kLanes) {
      shared =
          hn::Or(shared, hn::And(hn::Load(d, &planes_[word]), hn::Load(d, &other.planes_[word])));
    }
    return !hn::AllTrue(d, hn::Eq(shared, hn::Zero(d)));
  }

  // After each grow().
  void count(Budget& budget) {
    budget.expand(frontier_);
    frontier_ = count_bits(planes_.data(), 2 * kDecimalTileWords) - reached_;
    reached_ += frontier_;
    budget.generate(frontier_);
  }

 private:
  // What a plane held two layers ago is among the neighbours of the other, so it need not be added.
  // (But for a start with no way out, which then shows as no change at the first layer.)
  struct StoreReached {
    HWY_INLINE void operator()(int word, WordVector reached) const {
      const Words d;
      const WordVector kept = hn::And(reached, hn::Load(d, open + word));
      unchanged = hn::Add(unchanged, hn::VecFromMask(d, hn::Eq(kept, hn::Load(d, to + word))));
      hn::Store(kept, d, to + word);
    }
    const std::uint64_t* open;
    std::uint64_t* to;
    WordVector& unchanged;
  };

  ClassicPlanes planes_{};
  int newest_;  // the first word of the plane written last
  std::uint64_t grown_words_ = 1;
  std::uint64_t reached_ = 1;
  std::uint64_t frontier_ = 1;
};

}  // namespace

// The hundred codes of a word pair are two runs of fifty, with c below 5 and from 5. Those have
// opposite parity bit for bit, so a chequerboard deals them to the two planes.
void fill_open(const ClassicClosedSet& closed, ClassicPlanes& open) {
  std::uint64_t* const first = open.data();
  std::uint64_t* const second = first + kDecimalTileWords;
  const ClassicClosedSet::Stamp dead = closed.dead();
  const ClassicClosedSet::Stamp* stamps = closed.stamps();
  for (std::uint32_t a = 0; a < 10; ++a) {
    const std::uint32_t row = decimal_tile_word(a, 0);
#pragma GCC unroll 10
    for (std::uint32_t b = 0; b < 10; ++b, stamps += 100) {
      store_dead_bits(stamps, dead, first[row + decimal_tile_word(0, b)]);
      store_dead_bits(stamps + 50, dead, second[row + decimal_tile_word(0, b)]);
    }
  }
  constexpr std::uint64_t kOdd = 0b1010101010'0101010101'1010101010'0101010101'1010101010;
  alignas(32) static constexpr std::uint64_t kSwapped[4] = {kOdd, ~kOdd, ~kOdd, kOdd};
  const Words d;
  for (int word = 0; word < kDecimalTileWords; word += kLanes) {
    const WordVector low = hn::Load(d, first + word);
    const WordVector high = hn::Load(d, second + word);
    const WordVector swap = hn::And(hn::Xor(low, high), hn::Load(d, kSwapped + word % 4));
    hn::Store(hn::AndNot(hn::Xor(low, swap), hn::Set(d, kDecimalBits)), d, first + word);
    hn::Store(hn::AndNot(hn::Xor(high, swap), hn::Set(d, kDecimalBits)), d, second + word);
  }
}

Turns search_from_both_ends(const ClassicPlanes& open, std::uint32_t start, std::uint32_t target,
                            int distance, Budget* budget) {
  Reach forward(start);
  Reach backward(target);
  if (budget != nullptr) {
    budget->charge(2 * sizeof open);
    budget->generate(2);
  }
  for (int turns = 1, thin_layers = 0; thin_layers < kMostThinLayers; ++turns) {
    Reach& end = forward.grown_words() < backward.grown_words() ? forward : backward;
    end.grow(open);
    if (budget != nullptr) end.count(*budget);
    if (end.grown_words() == 0) return kNoPath;
    if (turns >= distance && forward.meets(backward)) return turns;
    thin_layers += end.grown_words() <= kThinLayerWords;
  }
  return kStopped;
}

}  // namespace lockbench::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockbench::detail {

void find_open_codes(const ClassicClosedSet& closed, ClassicPlanes& open) {
  LOCKBENCH_DISPATCH(fill_open)(closed, open);
}

Turns bitboard_from_both_ends(const ClassicPlanes& open, std::uint32_t start, std::uint32_t target,
                              int distance, Budget* budget) {
  return LOCKBENCH_DISPATCH(search_from_both_ends)(open, start, target, distance, budget);
}

}  // namespace lockbench::detail
#endif
