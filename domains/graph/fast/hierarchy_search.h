// The query of the graph's fast solvers: a shortest path through a contraction hierarchy.
//
// First it searches upwards from each end, with stall-on-demand. Those arcs form a DAG, so it takes
// vertices in order from a bitmap and needs no priority queue. If there is a table of transit
// nodes, it stops at those and looks up the rest. Otherwise bidirectional A* with ALT potentials
// crosses the core, which is known as Core-ALT (Bauer et al., 2010).
//
// With an empty core this is a plain contraction hierarchy query. With nothing contracted it is
// plain bidirectional ALT.
#pragma once

#include <memory>

#include "algorithms/solver.h"
#include "domains/graph/fast/contraction_hierarchy.h"
#include "domains/graph/fast/shortcut_paths.h"
#include "domains/graph/fast/transit_nodes.h"

namespace lockbench::detail::graph {

// What is prepared once for a graph, and shared by its searchers.
struct HierarchyData {
  explicit HierarchyData(ContractionHierarchy contracted) : hierarchy(std::move(contracted)) {}
  HierarchyData(const HierarchyData&) = delete;
  HierarchyData& operator=(const HierarchyData&) = delete;

  ContractionHierarchy hierarchy;
  CoreLandmarks landmarks;
  ShortcutPaths paths{hierarchy};
  std::optional<TransitTable> table;
  std::optional<AccessNodes> access;
};

std::unique_ptr<Searcher<Graph>> make_hierarchy_searcher(const Graph& graph,
                                                         std::shared_ptr<const HierarchyData> data);
std::unique_ptr<OneToMany> make_phast(const ContractionHierarchy& hierarchy);

}  // namespace lockbench::detail::graph
