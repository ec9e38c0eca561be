// A grid as one bit for each cell, so that a single load looks 56 cells along a row. Columns are
// scanned in the same way, as the rows of a transposed copy.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "domains/grid/grid.h"

namespace lockbench::detail::grid {

// Rows lie one after another, each `pitch` bits long, inside a frame of set bits. Bits are numbered
// from the low end of the first word. For a map 3 wide and 2 high:
//
//   1111111…1   a word, so that a look behind stays in the array
//   1111111…1
//   1abc111…1   a is at bit_of({0, 0})
//   1def111…1
//   1111111…1
//   1111111…1   a word, for a look ahead
class BitMap {
  static_assert(std::endian::native == std::endian::little);

 public:
  using Bit = std::int64_t;
  static constexpr int kWindow = 56;

  // All but land is a wall here.
  static BitMap of_walls(const Grid& grid);
  // The most memory that the bitmap of a grid and its transpose take together.
  static std::uint64_t bytes_of_pair(const Grid& grid) {
    return (grid.width() + std::uint64_t{130}) * (grid.height() + 130) / 4;
  }
  BitMap transposed() const;
  // A bitmap of the same size with no bit set, not even in the frame.
  BitMap cleared() const { return {width_, height_, 0}; }

  Bit pitch() const { return pitch_; }
  Bit bit_of(Point at) const { return 64 + (at.y + 1) * pitch_ + at.x + 1; }
  Point point(Bit bit) const {
    const auto row = static_cast<Bit>(rows_.quotient(bit - 64));
    return {static_cast<int>(bit - 64 - row * pitch_) - 1, static_cast<int>(row) - 1};
  }
  Bit offset(Point step) const { return step.x + step.y * pitch_; }
  // From a cell to the top left one of the square that a diagonal step from it crosses.
  Bit to_square(Point step) const { return offset({std::min(step.x, 0), std::min(step.y, 0)}); }
  void set(Point at, bool value) {
    const Bit bit = bit_of(at);
    words_[bit >> 6] ^= static_cast<std::uint64_t>((*this)[bit] != value) << (bit & 63);
  }
  bool operator[](Bit bit) const { return (words_[bit >> 6] >> (bit & 63) & 1) != 0; }
  std::vector<std::uint64_t>& words() { return words_; }
  const std::vector<std::uint64_t>& words() const { return words_; }

  // Returns at least kWindow + 1 bits from `bit` on, padded with zeros, from one unaligned load.
  // Going forwards (kWay = 1) the first is the lowest bit; going backwards (-1) it is the highest.
  template <int kWay>
  std::uint64_t window(Bit bit) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits,
                reinterpret_cast<const char*>(words_.data()) + (bit >> 3) - (kWay > 0 ? 0 : 7), 8);
    return kWay > 0 ? bits >> (bit & 7) : bits << (~bit & 7);
  }
  // How many steps into a window its first set bit lies.
  template <int kWay>
  static int first_of(std::uint64_t window) {
    return kWay > 0 ? std::countr_zero(window) : std::countl_zero(window);
  }

  // Calls visit(cell) for each of `bits`, which stand for those of the word with this index.
  void for_each_cell(std::size_t word, std::uint64_t bits, auto visit) const {
    if (bits == 0) return;
    const Point first = point(static_cast<Bit>(64 * word));
    for (; bits != 0; bits &= bits - 1) visit(Point{first.x + std::countr_zero(bits), first.y});
  }

  // For a map of walls: the convex corners in the word with this index, which is not in the frame.
  // A corner has a wall diagonally next to it, and both cells between them are open.
  std::uint64_t corners(std::size_t word, Point to_wall) const {
    const auto beside = [&](std::size_t i) {
      return to_wall.x < 0 ? words_[i] << 1 | words_[i - 1] >> 63
                           : words_[i] >> 1 | words_[i + 1] << 63;
    };
    const std::size_t row = word + to_wall.y * (pitch_ / 64);
    return beside(row) & ~beside(word) & ~words_[row] & ~words_[word];
  }

  // For a map of walls: whether the diagonal move from `bit` is legal.
  bool allows_diagonal(Bit bit, Point step) const {
    const Bit beside = bit + step.y * pitch_;
    return !((*this)[bit + step.x] || (*this)[beside] || (*this)[beside + step.x]);
  }

 private:
  BitMap(int width, int height, std::uint64_t fill);

  int width_;
  int height_;
  Bit pitch_;
  Divider rows_;
  std::vector<std::uint64_t> words_;
};

// Numbers the set bits of a bitmap, row by row.
class BitRanks {
 public:
  explicit BitRanks(const std::vector<std::uint64_t>& words = {});

  std::uint32_t count() const { return count_; }
  // How many come before this one.
  std::uint32_t rank(BitMap::Bit bit) const {
    const Word& word = words_[bit >> 6];
    return word.before + count_bits(word.bits & ((std::uint64_t{1} << (bit & 63)) - 1));
  }

 private:
  // For the baseline instructions, std::popcount() calls a function.
  static std::uint32_t count_bits(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555'5555'5555'5555;
    bits = (bits & 0x3333'3333'3333'3333) + (bits >> 2 & 0x3333'3333'3333'3333);
    return ((bits + (bits >> 4)) & 0x0F0F'0F0F'0F0F'0F0F) * 0x0101'0101'0101'0101 >> 56;
  }

  struct Word {
    std::uint64_t bits;
    std::uint32_t before;
  };
  std::vector<Word> words_;
  std::uint32_t count_ = 0;
};

inline Point swap_axes(Point at) { return {at.y, at.x}; }

// The moves between two cells on a map without walls.
struct Leg {
  Leg(Point from, Point to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    diagonal = step_towards(from, to);
    straight = across > down ? Point{diagonal.x, 0} : Point{0, diagonal.y};
    diagonals = std::min(across, down);
    moves = std::max(across, down);
  }
  Point diagonal;
  Point straight;
  int diagonals;
  int moves;
};

}  // namespace lockbench::detail::grid
