// A contraction hierarchy of the subgoal graph, built as in customizable contraction hierarchies
// (Dibbelt, Strasser and Wagner, 2016).
//
// Nodes are eliminated one by one, and shortcuts join all the remaining neighbours of each. There
// is no witness search to leave out needless shortcuts. That saves time, and gives an elimination
// tree: a node's parent is the neighbour that was eliminated next, and every arc leads to an
// ancestor. Between any two nodes, some shortest path goes up to a common ancestor and down again.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "domains/grid/fast/subgoal_graph.h"

namespace lockbench::detail::grid {

struct Arc {
  Cost cost;
  Node to;
  Node via;  // the node that a shortcut skips; kNoNode for an edge of the subgoal graph
};

// The order in which the nodes were eliminated, and their arcs.
struct Elimination {
  struct List {
    std::uint32_t first;
    std::uint32_t size;
  };
  // The arcs that the node had when it was eliminated. All lead to nodes that went later.
  std::span<const Arc> arcs_of(Node node) const {
    return {pool.data() + lists[node].first, lists[node].size};
  }

  std::vector<Node> order;
  std::vector<List> lists;  // where each node's arcs lie in the pool
  std::vector<Arc, CountingAllocator<Arc>> pool;
};

// Eliminates all nodes. Gives up, and returns nothing, as soon as that looks likely to take more
// than `max_work` steps of Budget::work(). If the budget does not afford it, it also gives up on a
// graph where elimination is dear, and on any other throws LimitReached.
std::optional<Elimination> eliminate(const Metric& metric, const Subgoals& subgoals,
                                     const SubgoalGraph& graph, double max_work, Budget& budget);

// A node's number in the tree's postorder: a subtree's vertices are consecutive, and end with its
// root.
using Vertex = Node;

// Strictly a forest, with a tree for each connected component.
class EliminationTree {
 public:
  struct VertexInfo {
    Vertex parent;  // kNoNode for a root
    Vertex lowest;  // the first vertex of its subtree
    std::uint32_t depth;
    std::uint32_t first_arc;
  };

  EliminationTree(const Elimination& elimination, Budget& budget);

  Vertex size() const { return static_cast<Vertex>(nodes_.size()); }
  Vertex vertex_of(Node node) const { return vertex_of_[node]; }
  Node node(Vertex vertex) const { return nodes_[vertex]; }
  const VertexInfo& operator[](Vertex vertex) const { return vertices_[vertex]; }
  // The arcs to the vertex's ancestors, nearest first. `to` is a vertex, and `via` a node.
  std::span<const Arc> arcs(Vertex vertex) const {
    return {arcs_.data() + vertices_[vertex].first_arc,
            arcs_.data() + vertices_[vertex + 1].first_arc};
  }

  std::span<const Arc> arcs() const { return arcs_; }
  // `upper` is an ancestor. Returns null if there is no such arc.
  const Arc* find_arc(Vertex lower, Vertex upper) const;

 private:
  void number_in_postorder(const Elimination& elimination);

  std::vector<Vertex> vertex_of_;
  std::vector<Node> nodes_;
  std::vector<VertexInfo> vertices_;
  std::vector<Arc, PagedAllocator<Arc>> arcs_;
};

}  // namespace lockbench::detail::grid
