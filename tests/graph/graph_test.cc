// Every solver of graphs against the reference, on seeded graphs with all that is awkward.
#include <gtest/gtest.h>

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algorithms/domain_builder.h"
#include "domains/graph/fast/hierarchy_search.h"
#include "domains/graph/reference.h"
#include "domains/graph/set_up.h"
#include "generators/graph/families.h"

namespace lockbench::detail::graph {
namespace {

const std::deque<Solver<Graph>>& solvers() {
  static const Domain domain = solvers_of("graph", add_solvers);
  return WorldDefinition<Graph>::in(domain)->solvers;
}

// Zero weights, loops, parallel arcs, one-way arcs, several parts, and points anywhere.
Graph awkward_graph(Random& random) {
  const auto nodes = static_cast<Node>(random.between(2, random.below(2) == 0 ? 12 : 150));
  const std::vector<Cost> tops = {1, 3, 1000, kMostWeight, heaviest_for(nodes)};
  const Cost top = tops[random.below(tops.size())];
  const Cost least = static_cast<Cost>(random.below(2));
  const bool two_way = random.below(2) == 0;
  const bool skewed = random.below(3) == 0;
  const std::uint64_t reach = random.below(2) == 0 ? 6 : nodes;
  ArcList arcs(nodes, 0);
  for (std::uint64_t left = random.below(4 * nodes); left > 0; --left) {
    const auto tail = static_cast<Node>(random.below(nodes));
    const auto head = static_cast<Node>((tail + random.below(reach)) % nodes);
    const auto weight =
        static_cast<Cost>(random.between(least, top) >> (skewed ? random.below(32) : 0));
    arcs.add(tail, head, weight);
    if (two_way || random.below(3) == 0) arcs.add(head, tail, weight);
  }
  Graph graph{AdjacencyArray(std::move(arcs))};
  if (random.below(2) == 0) return graph;
  Paged<Point> points(nodes);
  const auto any = [&, bits = random.between(32, 62)] {
    return static_cast<std::int32_t>(random.word() >> bits);
  };
  for (Point& point : points) point = {any(), any()};
  graph.set_points(std::move(points));
  return graph;
}

struct Case {
  Query<Node> query;
  Cost cost;
};

std::vector<Case> cases_of(const Graph& graph, Random& random, int count) {
  std::vector<Case> cases;
  while (std::ssize(cases) < count) {
    const Query<Node> query = {static_cast<Node>(random.below(graph.node_count())),
                               static_cast<Node>(random.below(graph.node_count()))};
    if (query.start != query.target) cases.push_back({query, *reference_cost(graph, query, {})});
  }
  return cases;
}

// Gives the counters of every case.
std::vector<std::uint64_t> expect_right(const Graph& graph, Searcher<Graph>& searcher,
                                        const std::vector<Case>& cases, bool simple_paths = true) {
  std::vector<std::uint64_t> counts;
  for (const auto& [query, cost] : cases) {
    Budget budget({});
    SearchRecord<Node> record;
    searcher.shrink();
    EXPECT_EQ(searcher.count(query, budget, &record), cost);
    const Counters result = budget.counters();
    EXPECT_EQ(path_fault(graph, query, record.path, cost), "");
    EXPECT_TRUE(!simple_paths ||
                std::set(record.path.begin(), record.path.end()).size() == record.path.size());
    EXPECT_EQ(searcher.distance(query), cost);
    std::vector<Node> path;
    EXPECT_EQ(searcher.path(query, path), cost);
    EXPECT_EQ(path_fault(graph, query, path, cost), "");
    counts.insert(counts.end(), {result.expanded, result.generated, result.peak_bytes});
  }
  return counts;
}

std::unique_ptr<Searcher<Graph>> searcher_of(const Solver<Graph>& solver, const Graph& graph,
                                             const PrepareOptions& options) {
  Budget budget(options.limits);
  return solver.prepare(graph, options, budget)();
}

TEST(GraphSolvers, AgreeWithTheReference) {
  for (int seed = 0; seed < 400 && !HasFailure(); ++seed) {
    Random random(seed);
    const Graph graph = awkward_graph(random);
    const std::vector<Case> cases = cases_of(graph, random, 6);
    for (const Solver<Graph>& solver : solvers()) {
      if (!solver.requirements(graph).refusal.empty()) continue;
      SCOPED_TRACE(solver.info.name + ", seed " + std::to_string(seed));
      // Boost may expand a node twice, so its path may hold a round trip that costs nothing.
      expect_right(graph,
                   *searcher_of(solver, graph,
                                {.queries = std::uint64_t{1} << seed % 16, .paths = seed % 3 == 0}),
                   cases, solver.info.name != "boost-graph");
    }
  }
}

TEST(GraphSolvers, AnyCoreWithAnyTablesIsExact) {
  Workers workers(1);
  int with_table = 0;
  for (int seed = 0; seed < 6000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Graph graph = seed % 10 == 9 ? draw_roads(400, 100, random) : awkward_graph(random);
    Budget budget({});
    const auto data = std::make_shared<HierarchyData>(
        contract(graph, static_cast<double>(random.below(1 << seed % 9)), workers, budget));
    const ContractionHierarchy& hierarchy = data->hierarchy;
    if (random.below(2) == 0) data->paths.store(budget);
    const Node most = TransitTable::size_for(hierarchy, 1'000'000, 0, budget);
    if (most > 0 && random.below(3) > 0) {
      ++with_table;
      const auto size = static_cast<Node>(random.between(hierarchy.core_size(), most));
      data->table.emplace(hierarchy, size, workers, budget);
      if (random.below(2) == 0) data->access.emplace(hierarchy, *data->table, budget);
    } else {
      data->landmarks =
          CoreLandmarks(hierarchy, CoreLandmarks::kLanes * (seed % 5), workers, budget);
    }
    const auto searcher = make_hierarchy_searcher(graph, data);
    const std::vector<Case> cases = cases_of(graph, random, 12);
    expect_right(graph, *searcher, cases);
    for (const auto& [query, cost] : cases) {
      std::vector<Cost> all;
      searcher->one_to_many()->to_all(query.start, budget, [&](std::span<const Cost> costs) {
        all.insert(all.end(), costs.begin(), costs.end());
      });
      EXPECT_EQ(all.at(query.target), cost);
    }
  }
  EXPECT_GT(with_table, 2000);
}

TEST(GraphSolvers, CountsDependOnNeitherThreadsNorEarlierQueries) {
  Random random(1);
  for (const Graph& graph :
       {draw_roads(6000, 1000, random), draw_uniform(1500, kMostWeight, random)}) {
    const std::vector<Case> cases = cases_of(graph, random, 10);
    for (const Solver<Graph>& solver : solvers()) {
      if (!solver.info.threaded) continue;
      SCOPED_TRACE(solver.info.name);
      const auto alone = searcher_of(solver, graph, {.queries = 200});
      const auto counts = expect_right(graph, *alone, cases);
      EXPECT_EQ(expect_right(graph, *alone, cases), counts);
      EXPECT_EQ(
          expect_right(graph, *searcher_of(solver, graph, {.queries = 200, .threads = 3}), cases),
          counts);
    }
  }
}

TEST(Contraction, FinishesOnRoadsAndGivesUpWithoutAHierarchy) {
  Random random(2);
  Workers workers(1);
  Budget budget({});
  EXPECT_LT(contract(draw_roads(10000, 1000, random), 3000, workers, budget).core_size(), 100);
  const Graph tangle = draw_uniform(10000, 1000, random);
  const ContractionHierarchy hierarchy = contract(tangle, 3000, workers, budget);
  EXPECT_GT(hierarchy.core_size(), 4000);
  EXPECT_LT(hierarchy.up[from_start].arcs.size(), 4 * tangle.arcs().arc_count());
}

TEST(Contraction, TakesAHubInItsStride) {
  constexpr Node kSpokes = 50000;
  ArcList arcs(kSpokes + 1, 0);
  for (Node spoke = 1; spoke <= kSpokes; ++spoke) {
    for (const Node other : {Node{0}, spoke % kSpokes + 1}) {
      arcs.add(spoke, other, 1 + spoke % 7);
      arcs.add(other, spoke, 1 + spoke % 7);
    }
  }
  const Graph wheel{AdjacencyArray(std::move(arcs))};
  Workers workers(1);
  Budget budget({.max_bytes = 64 << 20});
  EXPECT_LT(contract(wheel, 3000, workers, budget).core_size(), 100);
}

TEST(GraphAuto, PreparesOnRoadsAndNotOnASmallWorld) {
  const auto tables = [](const Graph& graph, std::uint64_t queries) {
    Budget budget({});
    solvers().back().prepare(graph, {.queries = queries}, budget);
    EXPECT_LE(budget.bytes(), 1024 * graph.index_count());
    return budget.bytes() / graph.index_count();
  };
  Random random(3);
  const Graph roads = draw_roads(20000, 1000, random);
  EXPECT_EQ(tables(roads, 5), 0);
  EXPECT_GT(tables(roads, 500), 0);
  EXPECT_GT(tables(roads, 1'000'000'000), tables(roads, 500));
  EXPECT_EQ(tables(draw_uniform(20000, 1000, random), 500), 0);
}

TEST(Contraction, StopsWithinItsAllowance) {
  struct Fixed : Allowance {
    bool covers(double work) override { return work <= 2.3e6; }
  } allowance;
  Random random(4);
  Workers workers(1);
  Budget budget({}, &allowance);
  const Node core = contract(draw_roads(10000, 1000, random), 3000, workers, budget).core_size();
  EXPECT_GT(core, 0);
  EXPECT_LT(core, 10000);
  EXPECT_THROW(budget.work(5'000'000), LimitReached);
}

TEST(GraphFamilies, AreConnectedAndKeepToTheirWeights) {
  for (Node nodes = 2; nodes < 700; nodes += 1 + nodes / 20) {
    Random random(nodes);
    const Cost top = nodes % 2 == 0 ? 1 : kMostWeight;
    for (const Graph& graph : {draw_roads(nodes, top, random), draw_uniform(nodes, top, random)}) {
      EXPECT_GE(graph.arcs().lightest(), 1);
      EXPECT_LE(graph.arcs().heaviest(), top);
      for (const AdjacencyArray* rows : {&graph.arcs(), &graph.reversed_arcs()}) {
        std::set<Node> reached = {0};
        for (std::vector<Node> stack = {0}; !stack.empty();) {
          const Node node = stack.back();
          stack.pop_back();
          rows->for_each(node, [&](Node head, Cost /*weight*/) {
            if (reached.insert(head).second) stack.push_back(head);
          });
        }
        EXPECT_EQ(reached.size(), nodes);
      }
    }
  }
}

TEST(GraphPathCheck, FindsEachFault) {
  ArcList arcs(3, 0);
  arcs.add(0, 1, 5);
  arcs.add(0, 1, 2);
  arcs.add(1, 2, 0);
  const Graph graph{AdjacencyArray(std::move(arcs))};
  const auto fault = [&](const std::vector<Node>& path, Cost cost) {
    return path_fault(graph, {0, 2}, path, cost);
  };
  EXPECT_EQ(fault({0, 1, 2}, 2), "");
  EXPECT_NE(fault({0, 1, 2}, 5), "");
  EXPECT_NE(fault({0, 2}, 2), "");
  EXPECT_NE(fault({0, 1}, 2), "");
  EXPECT_NE(fault({1, 2}, 0), "");
  EXPECT_NE(fault({}, 2), "");
}

}  // namespace
}  // namespace lockbench::detail::graph
