// The built-in solvers, for both widths of word.
#include "algorithms/open/bucket.h"
#include "algorithms/open/deep_buckets.h"
#include "algorithms/open/fifo.h"
#include "algorithms/open/heap.h"
#include "algorithms/searches/astar.h"
#include "algorithms/searches/bfs.h"
#include "algorithms/searches/bidirectional.h"
#include "algorithms/seen/abseil.h"
#include "algorithms/seen/dense_sets.h"
#include "algorithms/seen/probing.h"
#include "domains/tiles/burns/steps.h"
#include "domains/tiles/conflicts.h"
#include "domains/tiles/pdb/pdb_solver.h"
#include "domains/tiles/set_up.h"

namespace lockbench::detail::tiles {
namespace {

template <class World>
void add_to(DomainBuilder<World>& domain) {
  domain.solver(pattern_solver<World>(
      {"auto", "IDA* with pattern databases, as large as the boards call for"},
      LevelChoice::automatic));
  domain.solver(pattern_solver<World>({"pdb", "IDA* with additive pattern databases of six tiles"},
                                      LevelChoice::standard));
  domain.solver(idastar_solver<World>());
  domain.solver(idastar_solver<World, LinearConflicts<World>>("conflicts"));
  domain.template compose<"astar/packed/probing_set/bucket-deep", "astar/packed/probing_set/bucket",
                          "astar/packed/probing_set/heap", "astar/packed/probing_map/bucket-deep",
                          "astar/packed/flat_hash_set/bucket-deep",
                          "astar/packed/unordered_set/bucket-deep", "astar/rank/bitset/bucket",
                          "bae/packed/probing_map/bucket", "dijkstra/packed/probing_set/bucket",
                          "bfs/packed/probing_set/ring", "bibfs/packed/probing_set/ring">();
}

}  // namespace

void add_solvers(DomainBuilder<SmallPuzzle>& domain) {
  DomainBuilder<LargePuzzle> large(domain.settings());
  domain.settings().worlds.back().name = "lockbench::detail::tiles::LargePuzzle";
  add_to(domain);
  add_to(large);
  domain.heuristic({"conflicts", PartKind::heuristic, "Manhattan distance plus linear conflicts", 0,
                    "lockbench::detail::tiles::LinearConflicts"});
  for (const auto& steps : {burns::idastar_steps(), burns::astar_steps()}) {
    for (const Solver<SmallPuzzle>& step : steps) {
      domain.solver(step);
      large.solver({step.info, nullptr, [](const LargePuzzle& /*world*/) {
                      return Requirements{"it takes at most 16 cells"};
                    }});
    }
  }
  // A blind search, or a bit for each board, gets nowhere on the 15-puzzle.
  domain.settings().swept_solvers = "^(auto|pdb|idastar|astar/packed/|bae/)";
  domain.short_name("astar", "astar/packed/probing_set/bucket-deep");
  domain.short_name("greedy", "greedy/packed/probing_map/heap");
  domain.short_name("bae", "bae/packed/probing_map/bucket");
  domain.short_name("dijkstra", "dijkstra/packed/probing_set/bucket");
  domain.short_name("bfs", "bfs/packed/probing_set/ring");
  domain.short_name("bibfs", "bibfs/packed/probing_set/ring");
}

}  // namespace lockbench::detail::tiles
