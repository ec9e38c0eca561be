// The list of the grid's fast solvers, and `auto`, which chooses among them.
#include "domains/grid/fast/solvers.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "algorithms/auto_solver.h"

namespace lockbench::detail::grid {
namespace {

// All of these were chosen on game maps, rooms, mazes and scattered walls, from 256 to 2,048 cells
// a side.
constexpr std::uint64_t kQueriesPerLandmark = 100;
constexpr std::uint64_t kFewestLandmarks = 4;  // one for each corner of the map
// What the alternatives to contraction cost for each node of the graph, in steps of elimination: a
// query of `subgoal`, a query of `landmarks`, and preparing the landmarks.
constexpr double kSearchWork = 10;
constexpr double kGuidedSearchWork = 2.5;
constexpr double kLandmarksWork = 1200;
// Who asks for `contraction` by name has many.
constexpr std::uint64_t kQueriesWithoutHint = 1000;

constexpr std::uint64_t kMostBytesPerCell = 256;
constexpr std::uint64_t kAstarBytesPerCell = 128;  // with its open list and the log for a path

// Jump point search gains by the cells that it skips, and stops at corners. Where a fifth of the
// land is a corner, A* is faster; with four moves, at a tenth. Measured on scattered walls. The
// bends of narrow corridors do not count, since a jump there has nothing to scan.
bool has_short_jumps(const Grid& grid) {
  constexpr std::uint64_t kSample = 256;
  constexpr int kLeastLand = 32;  // so that a few cells do not decide
  int land = 0;
  int corners = 0;
  Random random(0);
  for (std::uint64_t i = 0; i < kSample; ++i) {
    const Point at = grid.point(static_cast<Cell>(random.below(grid.index_count())));
    if (!grid.is_land(at)) continue;
    ++land;
    const auto diagonals = std::span(kSteps).subspan(4);
    const auto is_open = [&](Point step) { return grid.is_land(at + step); };
    const auto is_corner = [&](Point step) {
      return !is_open(step) && is_open({step.x, 0}) && is_open({0, step.y});
    };
    corners += std::ranges::any_of(diagonals, is_corner) && std::ranges::any_of(diagonals, is_open);
  }
  return corners * (grid.moves() == Moves::eight ? 5 : 10) > std::max(land, kLeastLand);
}

// Contraction, unless that costs more than the queries would on the subgoal graph.
SearcherFactory<Grid> prepare_tables_on_land(const Grid& grid, const PrepareOptions& options,
                                             Budget& budget) {
  const auto queries = static_cast<double>(options.queries);
  const double work = std::min(queries * kSearchWork, kLandmarksWork + queries * kGuidedSearchWork);
  const std::uint64_t before = budget.bytes();
  try {
    if (auto make = prepare_elimination_tree_search(work, grid, options, budget)) return make;
  } catch (const OutOfMemory&) {
    // The subgoal graph alone is far smaller.
  }
  budget.refund(budget.bytes() - before);
  const std::uint64_t repaid =
      std::min<std::uint64_t>(options.queries / kQueriesPerLandmark, kMostLandmarks);
  // Among so many corners, their graph alone is hardly smaller than the map.
  if (repaid < kFewestLandmarks && has_short_jumps(grid)) return {};
  return prepare_subgoal_search(repaid < kFewestLandmarks ? 0 : static_cast<int>(repaid), grid,
                                options, budget);
}

Requirements plain_rules_only(const Grid& grid) {
  if (grid.has_costs()) return {"it needs all cells to cost the same"};
  return {grid.cuts_corners() ? "it cuts no corners" : ""};
}

SearcherFactory<Grid> prepare_plain(const WorldDefinition<Grid>& built_in, const Grid& grid,
                                    const PrepareOptions& options, Budget& budget) {
  if (plain_rules_only(grid).refusal.empty() &&
      !(has_short_jumps(grid) && budget.has_room_for(kAstarBytesPerCell * grid.index_count())))
    return prepare_land_and_water(prepare_jps, prepare_jps, grid, options, budget);
  return built_in.solver(grid.has_costs() ? "astar/rank/array/radix" : "astar/rank/array/queues")
      .prepare(grid, options, budget);
}

SearcherFactory<Grid> prepare_tables(const WorldDefinition<Grid>& built_in, const Grid& grid,
                                     const PrepareOptions& options, Budget& budget) {
  if (!plain_rules_only(grid).refusal.empty()) return prepare_as_graph(grid, options, budget);
  const auto without_hint = [&built_in](const Grid& water, PrepareOptions its, Budget& its_budget) {
    its.queries = 0;
    return built_in.solver("auto").prepare(water, its, its_budget);
  };
  return prepare_land_and_water(prepare_tables_on_land, without_hint, grid, options, budget);
}

}  // namespace

void add_fast_solvers(DomainBuilder<Grid>& domain) {
  const auto on_land = [](const char* name, const char* help, bool threaded,
                          const PrepareOnLand& prepare) {
    return Solver<Grid>{{.name = name, .help = help, .threaded = threaded},
                        std::bind_front(prepare_land_and_water, prepare, prepare),
                        plain_rules_only};
  };
  const auto built_in = std::cref(domain.definition());
  domain.solver(
      auto_solver<Grid>("Our fastest: a plain search, or as much preparation as the queries repay",
                        {std::bind_front(prepare_plain, built_in),
                         std::bind_front(prepare_tables, built_in), kMostBytesPerCell}));
  domain.solver(on_land("jps", "Jump point search, which scans rows and columns as bits", false,
                        prepare_jps));
  domain.solver(on_land("subgoal", "A* on the graph of the walls' corners", true,
                        std::bind_front(prepare_subgoal_search, 0)));
  domain.solver(on_land("landmarks", "subgoal, guided by the distances to 16 landmarks", true,
                        std::bind_front(prepare_subgoal_search, kMostLandmarks)));
  domain.solver(on_land("contraction", "A contraction hierarchy of the corners, with hub labels",
                        true, [](const Grid& grid, PrepareOptions options, Budget& budget) {
                          if (options.queries == 0) options.queries = kQueriesWithoutHint;
                          return prepare_elimination_tree_search(
                              std::numeric_limits<double>::infinity(), grid, options, budget);
                        }));
}

}  // namespace lockbench::detail::grid
