#include "domains/grid/fast/solvers.h"

#include <gtest/gtest.h>

#include <array>

#include "algorithms/domain_builder.h"
#include "domains/grid/reference.h"
#include "domains/grid/set_up.h"
#include "generators/grid/terrain.h"
#include "tests/vector_targets.h"

namespace lockbench::detail::grid {
namespace {

using Solvers = std::vector<Solver<Grid>>;
using Queries = std::vector<Query<Cell>>;

const Solvers& all_solvers() {
  static const Solvers solvers = [] {
    static const Domain domain = solvers_of("grid", add_solvers);
    const auto& all = WorldDefinition<Grid>::in(domain)->solvers;
    return Solvers(all.begin(), all.end());
  }();
  return solvers;
}

// auto, jps, subgoal, landmarks and contraction.
Solvers fast_solvers() { return {all_solvers().begin(), all_solvers().begin() + 5}; }

// Blocks and slanting walls, as on a game's map, or one of the families. Some have a lake.
Grid draw_grid(Point size, Random& random) {
  const Moves moves = random.below(4) == 0 ? Moves::four : Moves::eight;
  const std::uint64_t kind = random.below(5);
  if (kind == 0)
    return {size.x, scatter_walls(size, 0.02 * static_cast<double>(random.below(23)), random),
            moves};
  Terrain terrain = kind == 1   ? dig_maze(size, random)
                    : kind == 2 ? build_rooms(size, random)
                                : scatter_walls(size, 0, random);
  for (std::uint64_t left = random.below(24); left > 0; --left) {
    Point at = {static_cast<int>(random.below(size.x)), static_cast<int>(random.below(size.y))};
    const Point step = kSteps[random.below(8)];
    const auto thickness = static_cast<int>(random.between(1, 4));
    for (std::uint64_t length = random.below(14); length > 0; --length, at = at + step) {
      if (at.x < 0 || at.y < 0 || at.y >= size.y) break;
      for (int x = at.x; x < std::min(at.x + thickness, size.x); ++x)
        terrain[at.y * size.x + x] = kind == 1 ? 1 : 0;
    }
  }
  if (random.below(3) == 0) {
    const auto shore = static_cast<int>(random.below(size.x + size.y));
    for (int cell = 0; cell < size.x * size.y; ++cell) {
      const bool wet = (cell % size.x + cell / size.x < shore) != (random.below(12) == 0);
      if (wet && terrain[cell] == kLand) terrain[cell] = kWater;
    }
  }
  return {size.x, terrain, moves};
}

Queries draw_queries(const Grid& grid, int tries, Random& random) {
  Queries queries;
  for (; tries > 0; --tries) {
    const Query<Cell> query = {Grid::state_at(random.below(grid.index_count())),
                               Grid::state_at(random.below(grid.index_count()))};
    if (query.start != query.target && !grid.rules_out(query)) queries.push_back(query);
  }
  return queries;
}

SearcherFactory<Grid> prepare(const Solver<Grid>& solver, const Grid& grid,
                              const PrepareOptions& options) {
  Budget budget(options.limits);
  return solver.prepare(grid, options, budget);
}

void expect_exact(const Solvers& solvers, const Grid& grid, const Queries& queries,
                  const PrepareOptions& options) {
  std::vector<Cost> truths;
  for (const Query<Cell>& query : queries)
    truths.push_back(*reference_cost(grid, query, options.limits));
  for (const Solver<Grid>& solver : solvers) {
    const auto searcher = prepare(solver, grid, options)();
    for (std::size_t i = 0; i < queries.size(); ++i) {
      SCOPED_TRACE(solver.info.name + " from " + grid.format(queries[i].start) + " to " +
                   grid.format(queries[i].target));
      Budget budget(options.limits);
      SearchRecord<Cell> record;
      ASSERT_EQ(searcher->count(queries[i], budget, &record), truths[i]);
      ASSERT_EQ(path_fault(grid, queries[i], record.path, truths[i]), "");
      ASSERT_EQ(searcher->distance(queries[i]), truths[i]);
      ASSERT_EQ(searcher->path(queries[i], record.path), truths[i]);
      ASSERT_EQ(path_fault(grid, queries[i], record.path, truths[i]), "");
    }
  }
}

void expect_exact_on_drawn(const Solvers& solvers, std::uint64_t seed, int maps) {
  // On both sides of a window's and a word's end.
  constexpr std::array kSides = {1, 2, 3, 5, 8, 13, 21, 30, 34, 56, 57, 62, 63, 64, 65, 127};
  // The number of queries decides which nodes get labels, and what auto does.
  constexpr std::array<std::uint64_t, 5> kQueryCounts = {0, 1, 20, 70, 100'000};
  for (int map = 0; map < maps && !testing::Test::HasFailure(); ++map) {
    SCOPED_TRACE("map " + std::to_string(map));
    Random random = Random(seed).branch(map);
    const Point size = {kSides[random.below(kSides.size())], kSides[random.below(kSides.size())]};
    const Grid grid = draw_grid(size, random);
    const Queries queries = draw_queries(grid, 20, random);
    expect_exact(
        solvers, grid, queries,
        {.queries = kQueryCounts[random.below(kQueryCounts.size())], .paths = map % 2 == 0});
  }
}

TEST(GridSolvers, AllAgreeWithTheReference) {
  EXPECT_GE(all_solvers().size(), 12U);
  expect_exact_on_drawn(all_solvers(), 1, 60);
}

TEST(GridSolvers, FastOnesAgreeOnEveryVectorTarget) {
  std::uint64_t seed = 10;
  for_each_vector_target([&] { expect_exact_on_drawn(fast_solvers(), ++seed, 200); });
}

// Walls at any slope, with notches at their steps.
TEST(GridSolvers, SlantedWallsAreExact) {
  for (int map = 0; map < 150 && !HasFailure(); ++map) {
    SCOPED_TRACE("map " + std::to_string(map));
    Random random = Random(5).branch(map);
    const auto side = static_cast<int>(random.between(6, map % 10 == 0 ? 70 : 24));
    const auto any = [&](int most) { return static_cast<int>(random.below(most)); };
    Terrain terrain = scatter_walls({side, side}, 0.04 * any(3), random);
    for (int left = any(7); left >= 0; --left) {
      const Point centre = {any(side), any(side)};
      const Point along = {any(9) - 4, 1 + any(4)};
      const int length = any(side) * 2;
      const int width = 2 + any(side);
      for (int cell = 0; cell < side * side; ++cell) {
        const Point at = Point{cell % side, cell / side} + -1 * centre;
        if (std::abs(at.x * along.x + at.y * along.y) < length &&
            std::abs(at.x * along.y - at.y * along.x) < width) {
          terrain[cell] = kWall;
        }
      }
    }
    const Grid grid(side, terrain, map % 5 == 0 ? Moves::four : Moves::eight);
    expect_exact(fast_solvers(), grid, draw_queries(grid, 150, random),
                 {.queries = std::uint64_t{1} << any(18), .paths = any(2) == 0});
  }
}

TEST(GridSolvers, PathsTooLongForLabelsAreExact) {
  constexpr Point kSize = {40'000, 3};
  Terrain terrain(kSize.x * kSize.y, 1);
  for (int x = 5; x < kSize.x; x += 7) terrain[kSize.x + x] = terrain[x % 2 * 2 * kSize.x + x] = 0;
  const Grid grid(kSize.x, terrain, Moves::eight);
  expect_exact(fast_solvers(), grid, {{0, kSize.x - 1}, {0, 28'000}, {29'000, 1}},
               {.queries = 100'000, .paths = true});
}

TEST(GridSolvers, CountsDependOnNeitherThreadsNorEarlierQueries) {
  Random random(2);
  const Grid grid(200, scatter_walls({200, 200}, 0.33, random), Moves::eight);
  const Queries queries = draw_queries(grid, 40, random);
  const auto counts = [](Searcher<Grid>& searcher, const Query<Cell>& query) {
    Budget budget({});
    const Cost cost = searcher.count(query, budget, nullptr);
    const Counters& counted = budget.counters();
    return std::tuple(cost, counted.expanded, counted.generated, counted.peak_bytes);
  };
  for (const Solver<Grid>& solver : fast_solvers()) {
    const auto used = prepare(solver, grid, {.queries = 100})();
    const auto fresh = prepare(solver, grid, {.queries = 100, .threads = 3});
    for (const Query<Cell>& query : queries)
      EXPECT_EQ(counts(*used, query), counts(*fresh(), query)) << solver.info.name;
  }
}

TEST(GridSolvers, StopAtTheLimits) {
  Random random(3);
  const Grid grid(99, dig_maze({99, 99}, random), Moves::eight);
  const Query<Cell> query = {0, grid.cell({98, 98})};
  for (const Solver<Grid>& solver : all_solvers()) {
    for (const Limits& limits :
         {Limits{.max_bytes = 1000}, Limits{.max_expanded = 1}, Limits{.max_seconds = 0}}) {
      const auto searcher = prepare(solver, grid, {.queries = 100})();
      Budget budget(limits);
      EXPECT_THROW(searcher->count(query, budget, nullptr), LimitReached) << solver.info.name;
    }
  }
}

TEST(GridSolvers, AutoPreparesOnlyWhatFits) {
  Random random(4);
  const Grid grid(150, scatter_walls({150, 150}, 0.2, random), Moves::eight);
  const Queries queries = draw_queries(grid, 10, random);
  for (const std::uint64_t bytes : {700'000, 1'500'000, 6'000'000}) {
    expect_exact({fast_solvers().front()}, grid, queries,
                 {.queries = 100'000, .limits = {.max_bytes = bytes}});
  }
}

std::uint64_t prepared_bytes(const Grid& grid, const PrepareOptions& options,
                             const QuerySample<Grid>& sample = {}) {
  const std::shared_ptr<const Grid> unowned(std::shared_ptr<void>(), &grid);
  return PreparedSolver(all_solvers().front(), unowned, options, sample)
      .cost()
      .value_or(PrepareCost{})
      .bytes;
}

TEST(GridAuto, PreparesOnlyForQueriesThatRepayIt) {
  Random random(6);
  const Grid grid(301, dig_maze({301, 301}, random), Moves::eight);
  const std::uint64_t plain = prepared_bytes(grid, {.queries = 1});
  const auto ask = [&](Point target) {
    return [&grid, target](std::uint64_t /*number*/) { return Query<Cell>{0, grid.cell(target)}; };
  };
  EXPECT_LT(
      prepared_bytes(grid, {.queries = 200}, ask(grid.is_land({0, 1}) ? Point{0, 1} : Point{1, 0})),
      2 * plain);
  EXPECT_GT(prepared_bytes(grid, {.queries = 200}, ask({300, 300})), 10 * plain);
  EXPECT_GT(prepared_bytes(grid, {.queries = 200}), 10 * plain);
  EXPECT_LT(prepared_bytes(grid, {.queries = 200, .limits = {.max_seconds = 0}}), 2 * plain);
}

TEST(GridAuto, DoesNotPrepareForOneQueryWithoutAPath) {
  Random random(10);
  Terrain terrain = scatter_walls({200, 200}, 0.2, random);
  for (const Cell cell : {1, 200, 201}) terrain[cell] = kWall;
  for (const Cell cell : {0, 20'100, 20'101}) terrain[cell] = kLand;
  const Grid grid(200, terrain, Moves::eight);
  const auto ask = [](std::uint64_t number) {
    return Query<Cell>{20'100, number == 0 ? Cell{0} : Cell{20'101}};
  };
  EXPECT_LT(prepared_bytes(grid, {.queries = 10'000}, ask), terrain.size());
}

TEST(GridAuto, PreparesWithoutAHintOnceTheWorkHasShownItsWorth) {
  Random random(7);
  const Grid grid(151, dig_maze({151, 151}, random), Moves::eight);
  const auto searcher = prepare(all_solvers().front(), grid, {})();
  std::vector<std::uint64_t> expanded;
  for (int i = 0; i < 300; ++i) {
    Budget budget({});
    searcher->count({0, grid.cell({150, 150})}, budget, nullptr);
    expanded.push_back(budget.counters().expanded);
  }
  EXPECT_EQ(expanded[2], expanded[0]);
  EXPECT_LT(20 * expanded.back(), expanded[0]);
}

TEST(GridAuto, LeavesJumpingToMapsWithFewCorners) {
  Random random(9);
  for (const double density : {0.005, 0.25}) {
    const Grid grid(200, scatter_walls({200, 200}, density, random), Moves::four);
    // Of the two plain searches, only jps holds tables.
    EXPECT_EQ(prepared_bytes(grid, {.queries = 1}) > 0, density < 0.1);
  }
}

TEST(GridAuto, KeepsItsTablesWithinTheirBytesForEachCell) {
  constexpr int kSide = 200;
  Random random(8);
  Terrain corridor(kSide * kSide);
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    const int x = cell % kSide;
    const int y = cell / kSide;
    const bool door = (x + y) / 5 % 2 == 1 ? x < 3 || y >= kSide - 3 : y < 3 || x >= kSide - 3;
    corridor[cell] = (x + y) % 5 == 4 && !door ? kWall : kLand;
  }
  for (const Terrain& terrain : {corridor, scatter_walls({kSide, kSide}, 0.2, random)}) {
    const Grid grid(kSide, terrain, Moves::eight);
    EXPECT_LE(prepared_bytes(grid, {.queries = 1'000'000'000, .paths = true}),
              256 * terrain.size());
  }
}

TEST(GridRules, PathsThatBreakThemAreFaulted) {
  const Grid grid(2, {1, 0, 1, 1}, Moves::eight);
  const auto fault = [&](const std::vector<Cell>& path, Cost cost) {
    return path_fault(grid, {0, 3}, path, cost);
  };
  EXPECT_EQ(fault({0, 2, 3}, 2 * kOctile.straight), "");
  EXPECT_EQ(fault({0, 3}, kOctile.diagonal), "no move leads from 0,0 to 1,1");
  EXPECT_EQ(fault({0, 1, 3}, 2 * kOctile.straight), "no move leads from 0,0 to 1,0");
  EXPECT_EQ(fault({0, 2, 3}, kOctile.straight), "the path costs 2.00000000");
  EXPECT_EQ(fault({0, 2}, kOctile.straight), "the path does not reach the target");
}

TEST(GridRules, WaterLeadsToWaterOnly) {
  const Grid grid(3, {kWater, kLand, kLand, kWater, kWater, kLand}, Moves::eight);
  EXPECT_EQ(reference_cost(grid, {0, 4}, {}), 2 * kOctile.straight);
  EXPECT_EQ(reference_cost(grid, {1, 5}, {}), 2 * kOctile.straight);
  EXPECT_EQ(reference_cost(grid, {0, 1}, {}), kNoPath);
  EXPECT_EQ(path_fault(grid, {0, 4}, std::vector<Cell>{0, 4}, kOctile.diagonal),
            "no move leads from 0,0 to 1,1");
  expect_exact(all_solvers(), grid, {{0, 4}, {1, 5}, {0, 1}, {1, 0}, {3, 3}}, {});
}

TEST(GridSolvers, PrepareForWaterOnlyIfItIsExpected) {
  const auto charged = [](const Solver<Grid>& solver, const Grid& grid) {
    Budget budget({});
    solver.prepare(grid, {}, budget);
    return budget.bytes();
  };
  const Grid dry(4, {kLand, kLand, kWall, kWall}, Moves::eight);
  const Grid wet(4, {kLand, kLand, kWater, kWater}, Moves::eight);
  Grid sailed = wet;
  sailed.expect_water_queries();
  for (const Solver<Grid>& solver : fast_solvers()) {
    EXPECT_EQ(charged(solver, wet), charged(solver, dry)) << solver.info.name;
    EXPECT_GT(charged(solver, sailed), charged(solver, dry)) << solver.info.name;
  }
}

TEST(GridRules, LongCostsAreRightToEightDecimals) {
  const Grid grid(1, {1}, Moves::eight);
  EXPECT_EQ(grid.format_cost(7 * kOctile.straight + 1'000'000 * kOctile.diagonal),
            "1414220.56237310");
}

}  // namespace
}  // namespace lockbench::detail::grid
