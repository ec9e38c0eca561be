#include "domains/grid/fast/bit_map.h"

#include <algorithm>
#include <array>

namespace lockbench::detail::grid {
namespace {

using Block = std::array<std::uint64_t, 64>;

// Transposes a matrix of 64 x 64 bits. It swaps the upper right and lower left quarters of the
// block, then those of each quarter, and so on.
template <int kHalf = 32>
void transpose(Block& block, std::uint64_t low_halves = 0xFFFF'FFFF) {
  for (int top = 0; top < 64; top += 2 * kHalf) {
    for (int row = top; row < top + kHalf; ++row) {
      const std::uint64_t differing = (block[row] >> kHalf ^ block[row + kHalf]) & low_halves;
      block[row] ^= differing << kHalf;
      block[row + kHalf] ^= differing;
    }
  }
  if constexpr (kHalf > 1) transpose<kHalf / 2>(block, low_halves ^ low_halves << kHalf / 2);
}

// Packs the lowest bits of up to 64 bytes. One multiplication gathers eight in its top byte:
//
//   bytes     0000000h 0000000g ... 0000000b 0000000a
//   product   hgfedcba (the lower bytes are dropped)
std::uint64_t pack(const std::uint8_t* cells, int count) {
  std::uint64_t bits = 0;
  int at = 0;
  for (; at + 8 <= count; at += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, cells + at, 8);
    bits |= ((bytes & 0x0101'0101'0101'0101) * 0x0102'0408'1020'4080 >> 56) << at;
  }
  for (; at < count; ++at) bits |= std::uint64_t{cells[at] & 1U} << at;
  return bits;
}

}  // namespace

BitMap::BitMap(int width, int height, std::uint64_t fill)
    : width_(width),
      height_(height),
      pitch_((width + 2 + 63) / 64 * 64),
      rows_(pitch_),
      words_((height + 2) * pitch_ / 64 + 2, fill) {}

BitMap BitMap::of_walls(const Grid& grid) {
  BitMap map(grid.width(), grid.height(), ~std::uint64_t{0});
  for (int y = 0; y < grid.height(); ++y) {
    std::uint64_t* word = &map.words_[map.bit_of({0, y}) / 64];
    for (int x = 0; x < grid.width(); x += 64, ++word) {
      const std::uint64_t open =
          pack(&grid.terrain()[grid.cell({x, y})], std::min(64, grid.width() - x));
      word[0] ^= open << 1;
      word[1] ^= open >> 63;
    }
  }
  return map;
}

BitRanks::BitRanks(const std::vector<std::uint64_t>& words) : words_(words.size()) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    words_[i] = {words[i], count_};
    count_ += count_bits(words[i]);
  }
}

BitMap BitMap::transposed() const {
  BitMap result(height_, width_, words_[0]);
  Block block;
  for (int y = -1; y <= height_; y += 64) {
    for (int x = -1; x <= width_; x += 64) {
      for (int i = 0; i < 64; ++i) block[i] = words_[bit_of({x, std::min(y + i, height_)}) >> 6];
      transpose(block);
      for (int i = 0; i < 64 && x + i <= width_; ++i) {
        result.words_[result.bit_of({y, x + i}) >> 6] = block[i];
      }
    }
  }
  return result;
}

}  // namespace lockbench::detail::grid
