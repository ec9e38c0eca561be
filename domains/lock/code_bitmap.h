// A set of a lock's codes as a bitmap. The bits are not in the order of the codes' numbers: they
// are arranged so that turning a wheel moves many bits alike.
//
// The codes that differ only in the last few wheels make a *tile* of words, and the other wheels
// number the tiles. With an even number of symbols, every move changes the parity of the digit sum.
// The two parities then get a *plane* each, of half the size, and a layer of a search reads one
// plane and writes the other.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/divider.h"
#include "core/zeroed_array.h"
#include "domains/lock/lock.h"

namespace lockbench::detail {

// The tile of four decimal wheels a, b, c, d. A digit is fixed by its remainders by 5 and by 2, and
// turning its wheel moves the first by one and flips the second. The plane implies c % 2, which
// leaves
//
//   word = 20 * (a % 5) + 4 * (b % 5) + 2 * (a % 2) + b % 2        bit = 10 * (c % 5) + d
//
// so that a and b move whole groups of four words, and c and d rotate bits within a word.
inline constexpr int kDecimalTileWords = 100;
constexpr std::uint32_t decimal_tile_word(std::uint32_t a, std::uint32_t b) {
  return 20 * (a % 5) + 4 * (b % 5) + 2 * (a % 2) + b % 2;
}
constexpr std::uint32_t decimal_tile_bit(std::uint32_t c, std::uint32_t d) {
  return 10 * (c % 5) + d;
}

// The sizes of a layout, known without allocating.
struct LayoutSizes {
  // Tiles are whole vectors of this many words.
  static constexpr int kVectorWords = 4;
  static constexpr int kMostTileWords = 1024;

  explicit LayoutSizes(const Shape& shape);
  std::uint64_t plane_words() const { return tiles * tile_words; }

  bool decimal;         // whether the tile is the decimal one above
  int planes;           // 2 with an even number of symbols, else 1
  int word_wheels = 0;  // the last wheels, which lie whole within a word
  int word_bits = 1;    // the bits that they take
  int slices = 1;       // the next wheel has this many positions within a word
  int line_words = 1;   // and so runs over this many words
  int tile_wheels = 0;  // the wheels within a tile
  int tile_words = 1;   // a tile's words in one plane
  std::uint64_t tile_codes = 1;
  std::uint64_t tiles = 1;
};

// Maps each code to its bit, and back. The family `uniform` draws its instances word by word in
// this layout, so changing the layout changes them.
class BitLayout {
 public:
  // A code's place in tile 0. In a tile of odd parity the planes are swapped.
  struct Slot {
    int plane;
    int word;
    int bit;
  };
  struct Place {
    std::uint64_t word;  // counted over all planes
    int bit;
  };

  explicit BitLayout(const Shape& shape);
  static std::uint64_t bytes_needed(const Shape& shape);

  const Shape& shape() const { return shape_; }
  const LayoutSizes& sizes() const { return sizes_; }
  int tile_parity(std::uint64_t tile) const { return tile_parity_[tile]; }

  Slot slot(std::uint64_t code_in_tile) const {
    const int packed = static_cast<int>(slots_[code_in_tile]);
    return {.plane = packed >> 6 & 1, .word = packed >> 7, .bit = packed & 63};
  }
  Place place(Code code) const {
    const std::uint64_t tile = by_tile_.quotient(code);
    const Slot in_tile = slot(code - tile * by_tile_.divisor());
    return {first_word(in_tile.plane, tile) + in_tile.word, in_tile.bit};
  }
  // The first of the words in which a tile keeps the slots of `slot_plane`.
  std::uint64_t first_word(int slot_plane, std::uint64_t tile) const {
    return ((slot_plane ^ tile_parity(tile)) * sizes_.tiles + tile) * sizes_.tile_words;
  }
  // The bits of a word that stand for a code; the same in every plane and tile.
  std::uint64_t used_bits(int word) const { return used_bits_[word]; }
  // The inverse of slot().
  std::uint32_t code_in_tile(const Slot& slot) const { return codes_[pack(slot)]; }

 private:
  //   | word | plane: 1 bit | bit: 6 bits |
  static std::uint32_t pack(const Slot& slot) {
    return slot.word << 7 | slot.plane << 6 | slot.bit;
  }

  Shape shape_;
  LayoutSizes sizes_;
  Divider by_tile_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> codes_;
  std::vector<std::uint64_t> used_bits_;
  std::vector<std::uint8_t> tile_parity_;
};

// A set of codes, which is empty at first. It takes 1.28 bits a code on decimal locks.
class CodeBitmap {
 public:
  explicit CodeBitmap(std::shared_ptr<const BitLayout> layout);
  // The memory that a set and its layout take together.
  static std::uint64_t bytes_needed(const Shape& shape);

  const BitLayout& layout() const { return *layout_; }
  const std::shared_ptr<const BitLayout>& shared_layout() const { return layout_; }
  std::uint64_t* words() { return words_.data(); }
  const std::uint64_t* words() const { return words_.data(); }

  bool contains(Code code) const {
    const auto [word, bit] = layout_->place(code);
    return (words_[word] >> bit & 1) != 0;
  }
  void insert(Code code) {
    const auto [word, bit] = layout_->place(code);
    words_[word] |= std::uint64_t{1} << bit;
  }
  void erase(Code code) {
    const auto [word, bit] = layout_->place(code);
    words_[word] &= ~(std::uint64_t{1} << bit);
  }
  // Makes it the set of all codes except `absent`.
  void assign_all_but(std::span<const Code> absent);

  // Calls visit(code) for each code of the lock that is not in the set, in the layout's order.
  template <class Visit>
  void for_each_absent(Visit&& visit) const {
    const LayoutSizes& sizes = layout_->sizes();
    for (std::uint64_t tile = 0; tile < sizes.tiles; ++tile) {
      for (int plane = 0; plane < sizes.planes; ++plane) {
        const std::uint64_t* const present = words() + layout_->first_word(plane, tile);
        for (int word = 0; word < sizes.tile_words; ++word) {
          for (auto bits = layout_->used_bits(word) & ~present[word]; bits != 0; bits &= bits - 1) {
            visit(tile * sizes.tile_codes +
                  layout_->code_in_tile({plane, word, std::countr_zero(bits)}));
          }
        }
      }
    }
  }

 private:
  std::shared_ptr<const BitLayout> layout_;
  ZeroedArray<std::uint64_t> words_;
};

}  // namespace lockbench::detail
