// Transit node routing on a contraction hierarchy (Arz, Luxen and Sanders, 2013).
//
// The few thousand highest vertices are the transit nodes, and a table has the distances between
// them all. An upward search therefore stops when it reaches them. For very many queries, each
// vertex also stores the transit nodes by which its shortest paths leave, its access nodes. The
// distance between two far vertices is then a few look-ups, with no search at all.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "domains/graph/fast/core_landmarks.h"

namespace lockbench::detail::graph {

class TransitTable {
 public:
  // The shortest way between two lists of transit nodes.
  struct Crossing {
    Cost cost = kInfinity;
    Node from = kNoNode;
    Node to = kNoNode;
  };

  // How many transit nodes the queries repay and the budget affords; 0 for none. They must include
  // the whole core. `core_work` is what a query takes to cross that without a table.
  static Node size_for(const ContractionHierarchy& hierarchy, std::uint64_t queries,
                       double core_work, const Budget& budget);
  // The most that the queries might repay. Each row takes a search of the whole core.
  static Node likely_size(Node nodes, std::uint64_t queries);
  // The table stays charged to `budget`.
  TransitTable(const ContractionHierarchy& hierarchy, Node size, Workers& workers, Budget& budget);

  // The lowest transit node.
  Node first() const { return first_; }
  Cost between(Node from, Node to) const { return row(from)[to - first_]; }

  Crossing cross(std::span<const CoreEntry> from, std::span<const CoreEntry> to) const;
  // Leaves out each entry that a nearer one leads to as cheaply.
  void keep_access_nodes(Side side, std::vector<CoreEntry>& entries) const;
  // Appends the vertices of a shortest path through the hierarchy, both ends included.
  void append_path(Node from, Node to, std::vector<Node>& vertices) const;

 private:
  const Cost* row(Node from) const { return costs_.data() + std::size_t{from - first_} * size_; }

  const ContractionHierarchy& hierarchy_;
  Node first_;
  Node size_;
  ZeroedArray<Cost> costs_;  // kInfinity where there is no path
};

class AccessNodes {
 public:
  // In the steps of Budget::work(), and in bytes, for each vertex. Measured on a city's streets.
  static constexpr std::uint64_t kWork = 1200;
  static constexpr std::uint64_t kBytes = 400;

  // They stay charged to `budget`.
  AccessNodes(const ContractionHierarchy& hierarchy, const TransitTable& table, Budget& budget);

  std::span<const CoreEntry> of(Side side, Node vertex) const {
    const List& list = lists_[side][vertex];
    return {entries_[side].data() + list.first, list.size};
  }

  // The locality filter: whether the cost through the table is surely the distance. A shorter path
  // would have its highest vertex below the transit nodes. Adding a round trip from there to a
  // transit node would give a way through the table, and the two radii bound the cost of that.
  bool is_distance(Node start, Node target, Cost through_table) const {
    const Cost one = lists_[from_start][start].radius;
    const Cost other = lists_[from_target][target].radius;
    return std::max(one, other) < kInfinity && 2 * through_table > one + other;
  }

 private:
  struct List {
    std::uint32_t first;
    std::uint32_t size;
    // Over the vertices that an upward search reaches below the transit nodes: the most of twice
    // the cost of getting there, plus that vertex's round trip.
    Cost radius;
  };

  std::array<Paged<List>, 2> lists_;  // by Side
  std::array<Paged<CoreEntry>, 2> entries_;
};

}  // namespace lockbench::detail::graph
