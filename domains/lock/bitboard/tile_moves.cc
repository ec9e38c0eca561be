#include "domains/lock/bitboard/tile_moves.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/budget.h"
#include "core/options.h"
#include "core/vector_target.h"
#include "domains/lock/encodings.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "domains/lock/bitboard/tile_moves.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "domains/lock/bitboard/decimal_moves-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockbench::detail::HWY_NAMESPACE {
namespace {

// Takes the codes that moves within the tile have reached, adds those from neighbouring tiles, and
// stores what is open and new. It copies the step, since a vector store may alias anything that is
// not a local.
class TileWriter {
 public:
  HWY_INLINE TileWriter(const TileStep& step, WordVector& unchanged)
      : step_(step), unchanged_(unchanged) {}

  HWY_INLINE void operator()(int word, WordVector reached) const {
    const Words d;
    for (const std::uint64_t* const tile : step_.outer) {
      reached = hn::Or(reached, hn::Load(d, tile + word));
    }
    const WordVector known = hn::Load(d, step_.known + word);
    const WordVector fresh = hn::AndNot(known, hn::And(reached, hn::Load(d, step_.open + word)));
    hn::Store(hn::Or(known, fresh), d, step_.to + word);
    hn::Store(fresh, d, step_.fresh + word);
    unchanged_ = tally_zeros(unchanged_, fresh);
  }

  HWY_INLINE Growth growth() const {
    const std::uint64_t words = step_.words + sum_lanes(unchanged_);
    return {words, words > 0 && step_.counts_codes ? count_bits(step_.fresh, step_.words) : 0};
  }

 private:
  const TileStep step_;
  WordVector& unchanged_;
};

Growth step_decimal_tile(const TileStep& step) {
  WordVector unchanged = hn::Zero(Words());
  const TileWriter write(step, unchanged);
  turn_decimal_tile(step.from, write);
  return write.growth();
}

template <bool kLeft>
HWY_INLINE void add_shifted(const TileMoves::TileShift& move, const std::uint64_t* from,
                            std::uint64_t* to) {
  const Words d;
  const int shift = move.shift;
  const std::uint64_t* masks = move.masks.data();
  from += move.offset;
  for (int word = move.first, end = move.end; word < end; word += kLanes, masks += kLanes) {
    const WordVector bits = hn::LoadU(d, from + word);
    const WordVector moved =
        kLeft ? hn::ShiftLeftSame(bits, shift) : hn::ShiftRightSame(bits, -shift);
    hn::Store(hn::Or(hn::Load(d, to + word), hn::And(moved, hn::LoadU(d, masks))), d, to + word);
  }
}

Growth step_any_tile(const TileStep& step) {
  std::fill_n(step.fresh, step.words, 0);
  for (const TileMoves::TileShift& move : step.shifts) {
    if (move.shift >= 0) {
      add_shifted<true>(move, step.from, step.fresh);
    } else {
      add_shifted<false>(move, step.from, step.fresh);
    }
  }
  WordVector unchanged = hn::Zero(Words());
  const TileWriter write(step, unchanged);
  for (int word = 0; word < step.words; word += kLanes) {
    write(word, hn::Load(Words(), step.fresh + word));
  }
  return write.growth();
}

}  // namespace

TileKernel choose_kernel(bool decimal) { return decimal ? step_decimal_tile : step_any_tile; }

}  // namespace lockbench::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockbench::detail {
namespace {

std::size_t outer_degree_of(const Shape& shape, const LayoutSizes& sizes) {
  return shape.degree() / shape.wheels() * (shape.wheels() - sizes.tile_wheels);
}

// Leaves out the vectors at either end whose masks are all zero.
TileMoves::TileShift trimmed_shift(int offset, int shift, const std::vector<std::uint64_t>& masks) {
  constexpr int kVector = LayoutSizes::kVectorWords;
  const auto used = [](std::uint64_t mask) { return mask != 0; };
  const auto first = std::find_if(masks.begin(), masks.end(), used) - masks.begin();
  const auto end = masks.rend() - std::find_if(masks.rbegin(), masks.rend(), used);
  TileMoves::TileShift move{offset,
                            shift,
                            static_cast<int>(first / kVector * kVector),
                            static_cast<int>((end + kVector - 1) / kVector * kVector),
                            {}};
  move.masks.assign(masks.begin() + move.first, masks.begin() + move.end);
  return move;
}

}  // namespace

TileMoves::TileMoves(const BitLayout& layout)
    : outer_degree_(outer_degree_of(layout.shape(), layout.sizes())) {
  if (outer_degree_ > 0) find_neighbours(layout);
  if (!layout.sizes().decimal) find_inner_moves(layout);
}

std::uint64_t TileMoves::bytes_needed(const Shape& shape) {
  const LayoutSizes sizes(shape);
  return saturating_product(sizes.tiles, 4 * outer_degree_of(shape, sizes));
}

void TileMoves::find_neighbours(const BitLayout& layout) {
  const Shape& shape = layout.shape();
  const Shape outer(shape.wheels() - layout.sizes().tile_wheels, shape.symbols());
  const RankEncoding<AnyGeometry> tiles(outer);
  neighbours_.reserve(outer.codes() * outer_degree_);
  in_chunks(outer.codes(), kKeysPerChunk, [&](Code tile, Code end) {
    for (; tile < end; ++tile) {
      tiles.for_each_turn(tile, [&](Code next, Turn) { neighbours_.push_back(next); });
    }
  });
}

// Groups the moves of all codes of a tile by how many words and bits they travel. Each group is one
// shift with its masks.
void TileMoves::find_inner_moves(const BitLayout& layout) {
  const LayoutSizes& sizes = layout.sizes();
  const RankEncoding<AnyGeometry> codes(Shape(sizes.tile_wheels, layout.shape().symbols()));
  std::array<std::map<std::pair<int, int>, std::vector<std::uint64_t>>, 2> masks;
  for (Code code = 0; code < sizes.tile_codes; ++code) {
    const BitLayout::Slot from = layout.slot(code);
    codes.for_each_turn(code, [&](Code next, Turn) {
      const BitLayout::Slot to = layout.slot(next);
      auto& by_word = masks[from.plane][{from.word - to.word, to.bit - from.bit}];
      by_word.resize(sizes.tile_words);
      by_word[to.word] |= std::uint64_t{1} << to.bit;
    });
  }

  std::size_t most_pushes = 0;
  for (const int plane : {0, 1}) {
    for (const auto& [travel, by_word] : masks[plane]) {
      shifts_[plane].push_back(trimmed_shift(travel.first, travel.second, by_word));
      most_pushes += shifts_[plane].back().masks.size();
    }
  }

  pushes_.reserve(most_pushes);  // so that the spans stay valid
  const auto gather = [&](int plane, int word, bool to_itself) {
    const std::size_t first = pushes_.size();
    for (const TileShift& move : shifts_[plane]) {
      const int to = word - move.offset;
      if ((to == word) != to_itself || to < move.first || to >= move.end) continue;
      if (const std::uint64_t mask = move.masks[to - move.first]; mask != 0) {
        pushes_.push_back({static_cast<std::uint32_t>(to), move.shift & 63, mask});
      }
    }
    return std::span<const Push>(pushes_).subspan(first);
  };
  for (int word = 0; word < sizes.tile_words; ++word) {
    for (const int plane : {0, 1}) {
      by_word_.push_back({gather(plane, word, true), gather(plane, word, false)});
    }
  }
}

TileKernel tile_kernel(bool decimal) { return LOCKBENCH_DISPATCH(choose_kernel)(decimal); }

}  // namespace lockbench::detail
#endif
