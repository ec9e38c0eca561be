// What makes a domain of the world Graph. Its families are in generators/graph.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "algorithms/domain_builder.h"
#include "domains/graph/graph.h"

namespace lockbench::detail::graph {

// Built in, and used by `auto`. The radix heap takes any weights; studies/queues.toml compares it.
inline constexpr const char* kBestDijkstra = "dijkstra/rank/array/radix";
inline constexpr const char* kBestAstar = "astar/rank/array/radix";
inline constexpr const char* kBestBidijkstra = "bidijkstra/rank/array/radix";
inline constexpr const char* kBestBae = "bae/rank/array/radix";

// With the checks of answers.
void add_files(DomainBuilder<Graph>& domain);
// All that are built in.
void add_solvers(DomainBuilder<Graph>& domain);

// `landmarks`, `contraction` and `auto`, which may use those above.
void add_fast_solvers(DomainBuilder<Graph>& domain);
// Prepares as far as the number of queries repays. Gives an empty function if the budget does not
// afford the least work.
SearcherFactory<Graph> prepare_for_queries(const Graph& graph, const PrepareOptions& options,
                                           Budget& budget);
double least_work_to_prepare(std::uint64_t nodes, std::uint64_t arcs);

// The label and the rough sizes of a graph's workload.
Workload about_graph(std::uint64_t nodes, std::uint64_t bytes);

// Its queries are between nodes drawn at random.
using DrawGraph = std::function<std::shared_ptr<const Graph>(Random&)>;
Workload drawn_graph(const Workload& about, const Random& random, const DrawGraph& draw);

// Says why A* has no heuristic here, if one of the solvers asked for would use it.
void note_blind_astar(const Arguments& arguments, const std::string& why, Workload& workload);

}  // namespace lockbench::detail::graph
