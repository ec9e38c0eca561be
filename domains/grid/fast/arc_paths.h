// Turns a path through an elimination tree into waypoints. Replacing each shortcut by its halves,
// and then walking along each edge, takes longer than the search did. So the cells of the shorter
// arcs may be stored, and are then copied in one piece.
#pragma once

#include "domains/grid/fast/elimination_tree.h"
#include "domains/grid/fast/waypoint_searcher.h"

namespace lockbench::detail::grid {

class ArcPaths {
 public:
  // Stores as many as `path_queries` queries repay.
  ArcPaths(const Grid& grid, const Subgoals& subgoals, const EliminationTree& tree,
           std::uint64_t path_queries, Budget& budget);

  // Appends the waypoints after the first vertex. `ahead` has the path's vertices from the last to
  // the first, and is used up.
  void unpack(std::vector<Vertex>& ahead, Waypoints& waypoints) const;

 private:
  const Subgoals& subgoals_;
  const EliminationTree& tree_;
  std::vector<std::uint32_t> ends_ = {0};  // by arc; one that is not stored has no cells
  ZeroedArray<Cell> cells_;                // from the lower end to the upper, with both
};

}  // namespace lockbench::detail::grid
