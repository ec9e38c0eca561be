// The fewest moves for a board, by IDA* (Korf, 1985) with additive pattern databases and move
// pruning.
//
// Plain IDA* waits for one cache miss after another, and mispredicts whether each child is within
// the bound. This one is depth-first over batches: it expands up to 128 boards of one depth
// together, in short loops that have no branch on a board, so their cache misses overlap.
//
// A long iteration is split into subtrees, which threads take in order. It is split in the same way
// on one thread, so the counts and the path do not depend on their number.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/budget.h"
#include "domains/tiles/pdb/additive_pdbs.h"

namespace lockbench::detail::tiles {

struct Attempt {
  bool solved;
  int moves;  // the fewest moves if solved, and otherwise a lower bound
};

class BatchedIdaStar {
 public:
  virtual ~BatchedIdaStar() = default;

  // Solves a board that can reach the goal and is known to need at least `least` moves. Gives up
  // after about `max_expanded` expansions. `budget` may be null.
  virtual Attempt solve(const Board& start, int least, std::uint64_t max_expanded,
                        Budget* budget) = 0;
  // The blank's cell after each move of the solution that was just found.
  virtual std::vector<int> blanks() const = 0;
};

// The databases must outlive the search.
std::unique_ptr<BatchedIdaStar> make_batched_idastar(const AdditivePdbs& pdbs, int threads);

}  // namespace lockbench::detail::tiles
