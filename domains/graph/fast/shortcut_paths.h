// Turns a path through a contraction hierarchy into the graph's nodes. Replacing each shortcut by
// its two halves, again and again, misses the cache for every node. So the nodes of the shorter
// shortcuts may be stored, and are then copied in one piece.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "domains/graph/fast/contraction_hierarchy.h"

namespace lockbench::detail::graph {

class ShortcutPaths {
 public:
  // To store them, in the steps of Budget::work(). Measured on a city's streets.
  static constexpr std::uint64_t kWorkPerArc = 40;

  // Nothing is stored yet.
  explicit ShortcutPaths(const ContractionHierarchy& hierarchy) : hierarchy_(hierarchy) {}
  // Stores them from the bottom up, in at most half of the budget's free memory.
  void store(Budget& budget);

  // `ahead` has the path's vertices from the last to the first, and is used up.
  void unpack(std::vector<Node>& ahead, std::vector<Node>& nodes) const;

 private:
  // An arc is kept at its lower end.
  struct Place {
    Side side;
    std::uint64_t index;
  };
  Place find_arc(Node tail, Node head) const;
  // Those between the ends of a shortcut. Empty if they are not stored.
  std::span<const Node> stored(Place arc) const;

  const ContractionHierarchy& hierarchy_;
  std::array<Paged<std::uint32_t>, 2> ends_;  // by Side and arc, of its nodes
  std::array<ZeroedArray<Node>, 2> nodes_;
};

// Where arcs weigh nothing, an unpacked path may visit a node twice. This cuts out such cycles.
// `places` has an entry for each node, and may hold anything.
void remove_cycles(std::vector<Node>& path, std::span<Node> places);

}  // namespace lockbench::detail::graph
