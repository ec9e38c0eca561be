// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) that may stop early.
//
// To contract a node is to remove it, and to add shortcuts that keep the distances between the
// others. The nodes that are never contracted form the core. Between any two nodes, some shortest
// path goes up the order of contraction, crosses the core, and goes down again. So a query searches
// only upwards from both ends, and sees a small part of the graph.
//
// A *vertex* is a node's number in the order of contraction, with the core last.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/observer.h"
#include "core/budget.h"
#include "core/workers.h"
#include "domains/graph/graph.h"

namespace lockbench::detail::graph {

inline constexpr Node kNoNode = UINT32_MAX;
// More than any shortest path costs. A few of these can be added without overflow.
inline constexpr Cost kInfinity = Cost{1} << 60;

// An arc of the graph, or a shortcut for the two arcs into and out of `via`.
struct HierarchyArc {
  Cost cost;
  Node head;
  Node via;  // a node of the graph, not a vertex; kNoNode unless this is a shortcut
};

// An adjacency array of the arcs that a search from one end follows.
struct UpwardGraph {
  std::span<const HierarchyArc> operator[](Node node) const {
    return {arcs.data() + first[node], arcs.data() + first[node + 1]};
  }
  std::uint64_t bytes() const { return 8 * first.size() + sizeof(HierarchyArc) * arcs.size(); }

  Paged<std::uint64_t> first = {0};
  Paged<HierarchyArc> arcs{};
};

struct ContractionHierarchy {
  Node size() const { return static_cast<Node>(node_at.size()); }
  Node core_size() const { return size() - core; }
  std::uint64_t bytes() const { return 8 * node_at.size() + up[0].bytes() + up[1].bytes(); }
  std::uint64_t arc_count() const { return up[0].arcs.size() + up[1].arcs.size(); }
  std::span<const HierarchyArc> core_arcs() const {
    return std::span(up[from_start].arcs).subspan(up[from_start].first[core]);
  }

  Paged<Node> vertex_of{};
  Paged<Node> node_at{};
  Node core = 0;  // the first vertex of the core
  // up[from_start] has the arcs out of each vertex, and up[from_target] those into it, reversed.
  // Both have only the arcs whose other end is higher or in the core.
  std::array<UpwardGraph, 2> up{};
};

// Of Dijkstra's search through a whole graph, in the steps of Budget::work().
inline double full_search_work(std::uint64_t nodes, std::uint64_t arcs) {
  return static_cast<double>(60 * nodes + 6 * arcs);
}

// Contracts in rounds, and stops when a round costs more than it would save in later queries, or
// more than the budget affords.
// `full_searches` says how much work those come to, in searches of the whole core; with zero,
// nothing is contracted. The result stays charged to `budget`.
ContractionHierarchy contract(const Graph& graph, double full_searches, Workers& workers,
                              Budget& budget);

}  // namespace lockbench::detail::graph
