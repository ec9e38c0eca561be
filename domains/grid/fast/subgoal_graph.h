// A subgoal graph (Uras, Koenig and Hernández, 2013), on fewer corners than the published one has.
//
// A shortest path bends only at the walls' convex corners. But as long as it keeps to one octant,
// with one straight and one diagonal move, its length is that on a map without walls, however it
// bends. It leaves an octant only where a wall sticks out farthest in one of the eight directions.
// Only those corners are subgoals here, so a slanted wall has none on its steps:
//
//   . S . . . S . . . . . . .      S is a subgoal,
//   . . # # # . . . c . . . .      and c is a corner that is none.
//   . . # # # # # # . . . S .
//   . . # # # # # # # # # . .
//
// An edge joins two subgoals if a path within one octant does, and passes no third. A search
// connects its two ends to the graph, and skips all the open ground.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.h"
#include "core/workers.h"
#include "domains/grid/fast/bit_map.h"

namespace lockbench::detail::grid {

using Node = std::uint32_t;  // subgoals are numbered row by row
inline constexpr Node kNoNode = UINT32_MAX;

// Which subgoals a path may stop at, unless it runs along a row or a column.
enum class SubgoalEdges {
  all,
  // A taut path only bends round a corner: it never heads into that wall or away from it. Keeping
  // only such edges leaves far fewer. The graph then gives true distances between two cells that
  // are connected to it, but not between any two of its nodes.
  //
  //   # . /      S is a subgoal for paths that rise to the right,
  //   . S .      and an ordinary cell for those that fall.
  //   / . .
  taut
};

// Finds the subgoals of a map, and scans for those that a cell reaches directly: by the path that
// moves diagonally wherever it can.
class Subgoals {
 public:
  // Throws LimitReached as soon as their number shows that the budget will not afford their graph.
  Subgoals(const Grid& grid, SubgoalEdges edges, Budget& budget);

  Node count() const { return static_cast<Node>(points_.size()); }
  Point point(Node node) const { return points_[node]; }
  // A bit for the top left cell of each square of 2 x 2 that has a wall, and so no diagonal move.
  const BitMap& blocked_squares() const { return squares_[rows]; }

  // Appends the subgoals with a higher number that `node` reaches directly. Returns the work done.
  std::uint64_t append_later_neighbours(Node node, std::vector<Node>& found) const;
  // Replaces `found` with the subgoals that the open cell `end` reaches directly.
  std::uint64_t find_reachable(Point end, std::vector<Node>& found) const;
  bool reaches_directly(Point from, Point to) const;

  // The one exception to the rule above. A path may leave its octant at a corner that is no
  // subgoal, but then it ends at once, in the notch beside that corner:
  //
  //   # # #
  //   # n .      n is a notch: it has walls on two sides, and an open square on the others.
  //   . c .
  bool is_notch_at_corner(Point cell) const { return notches_[notches_.bit_of(cell)]; }
  // Those corners, for such a notch.
  std::vector<Point> corners_beside(Point notch) const;

 private:
  using Bit = BitMap::Bit;
  enum Axis { rows, columns };
  enum Slope { rising, falling };
  using BitMaps = std::array<BitMap, 2>;  // by Axis

  template <Axis kAxis>
  Bit bit_of(Point at) const {
    return walls_[kAxis].bit_of(kAxis == rows ? at : swap_axes(at));
  }
  bool is_wall(Point cell) const { return walls_[rows][bit_of<rows>(cell)]; }
  bool is_notch(Point cell, Point away) const;
  bool ends_flat_side(Point corner, Point to_wall, Point along) const;
  bool is_extreme(Point corner, Point to_wall) const;
  BitMap find_subgoals(Slope slope, Budget& budget);

  template <int kWay>
  BitMap find_events(Slope slope, Axis axis) const;
  template <Axis kAxis>
  Node node_at(Bit bit) const;
  template <Axis kAxis, int kWay>
  void scan_line(Point from, std::vector<Node>& found) const;
  template <Axis kAxis, int kWay>
  std::uint64_t scan_octant(Slope slope, Point from, int sideways, std::vector<Node>& found) const;
  template <int kAcross, int kDown>
  std::uint64_t scan_quadrant(Point from, std::vector<Node>& found) const;

  std::vector<BitMap> walls_;  // by Axis
  std::vector<BitMap> squares_;
  BitMap notches_;
  std::vector<BitMaps> stops_;   // by Slope: the walls, and the subgoals that count for it
  std::vector<BitMaps> events_;  // by Slope, and then backwards or forwards; see find_events()
  BitRanks numbers_;
  std::vector<Point> points_;
  bool all_corners_count_ = true;
  std::uint64_t in_the_open_ = 0;  // the subgoals that are not in a narrow corridor
};

// The edges, as an adjacency array that holds each from both ends. An arc takes four bytes, since
// its cost is the distance between its ends on a map without walls.
class SubgoalGraph {
 public:
  SubgoalGraph(const Subgoals& subgoals, Workers& workers, Budget& budget);

  Node nodes() const { return static_cast<Node>(first_.size() - 1); }
  std::uint64_t arcs() const { return neighbours_.size(); }
  std::span<const Node> neighbours(Node node) const {
    return {neighbours_.data() + first_[node], neighbours_.data() + first_[node + 1]};
  }
  std::uint64_t bytes() const { return (first_.size() + neighbours_.size()) * sizeof(Node); }

  // For each node, the first node of its connected component.
  std::vector<Node> components() const;

 private:
  std::vector<std::uint32_t> first_;
  std::vector<Node> neighbours_;
};

}  // namespace lockbench::detail::grid
