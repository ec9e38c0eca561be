// The inversion distance (Takahashi's "invert distance"), a lower bound on the moves.
//
// Read row by row, the goal has no inversion: no tile comes after a higher one. A move sideways
// keeps that order, and a move up or down takes one tile past columns - 1 others. So the inversions
// bound the vertical moves, and those of the order by columns bound the horizontal ones. It is
// weaker than pattern databases on most boards, but far stronger on those that are nearly a mirror
// image of the goal, which are the hardest for the databases.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "domains/tiles/board.h"

namespace lockbench::detail::tiles {

// The goal has the blank on cell 0 and tile i on cell i.
class InversionDistance {
 public:
  using Counts = std::array<std::int16_t, 2>;  // by rows, and by columns

  explicit InversionDistance(Frame frame) : frame_(frame) {
    for (int cell = 0; cell < frame.cells(); ++cell) {
      place_[0][cell] = cell;
      place_[1][cell] = cell % frame.columns * frame.rows + cell / frame.columns;
      for (const int order : {0, 1}) cell_[order][place_[order][cell]] = cell;
    }
  }

  Counts count(const Board& board) const {
    Counts counts{};
    for (const int order : {0, 1}) {
      for (int later = 0; later < frame_.cells(); ++later) {
        for (int earlier = 0; earlier < later; ++earlier) {
          const int home = home_of(board, order, later);
          if (home != 0 && home < home_of(board, order, earlier)) ++counts[order];
        }
      }
    }
    return counts;
  }

  // The board has the tile on the cell `to`, and anything on `from`.
  Counts after_move(Counts counts, const Board& board, int from, int to) const {
    const int order = std::abs(from - to) == 1 ? 1 : 0;
    const int begin = place_[order][from];
    const int end = place_[order][to];
    const int way = end > begin ? 1 : -1;
    const int home = home_of(board, order, end);
    int change = 0;
    for (int place = begin + way; place != end; place += way)
      change += home_of(board, order, place) > home ? way : -way;
    counts[order] = static_cast<std::int16_t>(counts[order] + change);
    return counts;
  }

  int estimate(Counts counts) const {
    return moves_for(counts[0], frame_.columns - 1) + moves_for(counts[1], frame_.rows - 1);
  }

 private:
  // A move past an odd number of tiles changes the parity of the inversions.
  static int moves_for(int inversions, int passed) {
    const int moves = (inversions + passed - 1) / passed;
    return moves + ((moves ^ inversions) & passed & 1);
  }
  int home_of(const Board& board, int order, int place) const {
    return place_[order][board[cell_[order][place]]];
  }

  Frame frame_;
  std::array<Board, 2> place_{};  // of each cell in an order
  std::array<Board, 2> cell_{};
};

}  // namespace lockbench::detail::tiles
