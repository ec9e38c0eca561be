// The grid's fast solvers. Each has a file of its own, which explains its method.
#pragma once

#include <functional>

#include "algorithms/domain_builder.h"
#include "domains/grid/grid.h"

namespace lockbench::detail::grid {

inline constexpr int kMostLandmarks = 16;

// auto, jps, subgoal, landmarks and contraction.
void add_fast_solvers(DomainBuilder<Grid>& domain);

// All of these but prepare_jps() return an empty function, or throw LimitReached, if the budget
// does not afford them.
//
// For any map that is not too large for a graph.
SearcherFactory<Grid> prepare_as_graph(const Grid& grid, const PrepareOptions& options,
                                       Budget& budget);

// The functions further below are of this kind: they take water for a wall, and know neither
// costs nor the cutting of corners.
using PrepareOnLand =
    std::function<SearcherFactory<Grid>(const Grid&, const PrepareOptions&, Budget&)>;
// Makes one of them serve the water too. `later` is for water on which no query was expected.
SearcherFactory<Grid> prepare_land_and_water(const PrepareOnLand& prepare,
                                             const PrepareOnLand& later, const Grid& grid,
                                             const PrepareOptions& options, Budget& budget);

// Jump point search. It only packs the map into bits, which takes less time than reading it did.
SearcherFactory<Grid> prepare_jps(const Grid& grid, const PrepareOptions& options, Budget& budget);

// A* on the subgoal graph, with from 0 to kMostLandmarks landmarks.
SearcherFactory<Grid> prepare_subgoal_search(int landmarks, const Grid& grid,
                                             const PrepareOptions& options, Budget& budget);

// An elimination tree, with as many hub labels as the queries repay. Returns an empty function if
// the tree would take more than `work_per_node` steps of elimination for each subgoal.
SearcherFactory<Grid> prepare_elimination_tree_search(double work_per_node, const Grid& grid,
                                                      const PrepareOptions& options,
                                                      Budget& budget);

}  // namespace lockbench::detail::grid
