// The graph's fast solvers. `landmarks` and `contraction` each prepare a part of what
// hierarchy_search.h can use, and `auto` as much as the queries repay.
#include <memory>

#include "algorithms/auto_solver.h"
#include "domains/graph/fast/hierarchy_search.h"
#include "domains/graph/set_up.h"

namespace lockbench::detail::graph {
namespace {

// `contraction` prepares as if its queries came to this many searches of the whole core.
constexpr double kContractionFullSearches = 3000;
constexpr std::uint64_t kMostBytesPerNode = 1024;

// The rest were chosen on `roads`, `uniform`, lattices of streets and the streets of a city.
constexpr std::uint64_t kQueriesForAllLandmarks = 100;
constexpr std::uint64_t kQueriesForTable = 2000;
// The work of preparing one landmark, and of one query with landmarks, in searches of the whole
// core.
constexpr double kFullSearchesPerLandmark = 0.5;
constexpr double kFullSearchesPerQuery = 0.025;
constexpr double kReversingWorkPerNode = 10;
// No preparation takes less than this many searches of the whole graph.
constexpr double kLeastFullSearches = 5;
// What a query saves by stored shortcuts and by access nodes, in the steps of Budget::work().
constexpr double kWorkSavedByStoredPaths = 30'000;
constexpr double kWorkSavedByAccessNodes = 8000;

SearcherFactory<Graph> factory_of(const Graph& graph, std::shared_ptr<const HierarchyData> data) {
  return [&graph, data = std::move(data)] { return make_hierarchy_searcher(graph, data); };
}

// Whether a stage of so much work saves the queries more, and is within the budget.
bool pays(double work, double saved_per_query, const PrepareOptions& options, Budget& budget) {
  return work < saved_per_query * static_cast<double>(options.queries) && budget.affords(work);
}

void store_paths_if_that_pays(HierarchyData& data, const PrepareOptions& options, Budget& budget) {
  const auto work = static_cast<double>(ShortcutPaths::kWorkPerArc * data.hierarchy.arc_count());
  if (options.paths && data.hierarchy.core > 0 &&
      pays(work, kWorkSavedByStoredPaths, options, budget))
    data.paths.store(budget);
}

SearcherFactory<Graph> prepare_named(double full_searches, int landmarks, const Graph& graph,
                                     const PrepareOptions& options, Budget& budget) {
  Workers workers(options.threads);
  const auto data =
      std::make_shared<HierarchyData>(contract(graph, full_searches, workers, budget));
  data->landmarks = CoreLandmarks(data->hierarchy, landmarks, workers, budget);
  store_paths_if_that_pays(*data, options, budget);
  return factory_of(graph, data);
}

SearcherFactory<Graph> prepare_plain(const WorldDefinition<Graph>& built_in, const Graph& graph,
                                     const PrepareOptions& options, Budget& budget) {
  // Reversing the arcs takes about as long as it would save one query.
  const bool both_ends =
      options.queries > 1 &&
      budget.has_room_for(2 * ArcList::peak_bytes(graph.node_count(), graph.arcs().arc_count()) +
                          32 * graph.index_count());
  const char* const informed = both_ends ? kBestBae : kBestAstar;
  const char* const blind = both_ends ? kBestBidijkstra : kBestDijkstra;
  return built_in.solver(graph.has_heuristic() ? informed : blind).prepare(graph, options, budget);
}

}  // namespace

double least_work_to_prepare(std::uint64_t nodes, std::uint64_t arcs) {
  return kLeastFullSearches * full_search_work(nodes, arcs);
}

SearcherFactory<Graph> prepare_for_queries(const Graph& graph, const PrepareOptions& options,
                                           Budget& budget) {
  if (!budget.affords(least_work_to_prepare(graph.node_count(), graph.arcs().arc_count())))
    return {};
  const int landmarks = CoreLandmarks::kMost / (options.queries < kQueriesForAllLandmarks ? 2 : 1);
  const double full_searches =
      kFullSearchesPerLandmark * landmarks +
      kFullSearchesPerQuery * static_cast<double>(options.queries) +
      (options.queries < kQueriesForTable
           ? 0
           : TransitTable::likely_size(graph.node_count(), options.queries));
  Workers workers(options.threads);
  const auto data =
      std::make_shared<HierarchyData>(contract(graph, full_searches, workers, budget));
  const ContractionHierarchy& hierarchy = data->hierarchy;
  const double core_work = full_search_work(hierarchy.core_size(), hierarchy.core_arcs().size());
  const Node transit_nodes =
      TransitTable::size_for(hierarchy, options.queries, kFullSearchesPerQuery * core_work, budget);
  if (transit_nodes > 0) {
    data->table.emplace(hierarchy, transit_nodes, workers, budget);
  } else if (const double work = kFullSearchesPerLandmark * landmarks * core_work;
             budget.affords(work)) {
    data->landmarks = CoreLandmarks(hierarchy, landmarks, workers, budget);
    budget.work(static_cast<std::uint64_t>(work));
  }
  store_paths_if_that_pays(*data, options, budget);
  if (data->table && !options.paths &&
      budget.has_room_for(AccessNodes::kBytes * hierarchy.size()) &&
      pays(static_cast<double>(AccessNodes::kWork * hierarchy.size()), kWorkSavedByAccessNodes,
           options, budget)) {
    const std::uint64_t before = budget.bytes();
    try {
      data->access.emplace(hierarchy, *data->table, budget);
    } catch (const OutOfMemory&) {
      budget.refund(budget.bytes() - before);  // The table serves without them.
    }
  }
  return factory_of(graph, data);
}

void add_fast_solvers(DomainBuilder<Graph>& domain) {
  domain.solver({{.name = "landmarks",
                  .help = "A* from both ends, with distances to 16 landmarks",
                  .threaded = true},
                 std::bind_front(prepare_named, 0, CoreLandmarks::kMost)});
  domain.solver({{.name = "contraction",
                  .help = "A contraction hierarchy, as far as the graph has one",
                  .threaded = true},
                 std::bind_front(prepare_named, kContractionFullSearches, 0)});
  domain.solver(
      auto_solver<Graph>("Our fastest: a plain search, or as much preparation as the queries repay",
                         {std::bind_front(prepare_plain, std::cref(domain.definition())),
                          prepare_for_queries, kMostBytesPerNode, kReversingWorkPerNode}));
}

}  // namespace lockbench::detail::graph
