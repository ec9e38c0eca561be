// The solvers `pdb` and `auto`: the fewest moves, by IDA* with additive pattern databases.
//
// Larger databases make a search faster, but take longer to build than an easy board takes to
// solve. So `auto` has *levels* of increasing size. A board starts on the lowest, and moves up when
// its search has cost a share of what the next level costs to build. Whether that level is built
// already plays no part, so with a hint of their number, a board's counts do not depend on the
// boards before it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <deque>
#include <iterator>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "algorithms/searches/idastar.h"
#include "core/budget.h"
#include "core/workload.h"
#include "domains/tiles/pdb/batched_idastar.h"

namespace lockbench::detail::tiles {

enum class LevelChoice {
  standard,  // one level, with patterns of six tiles
  automatic  // levels to suit the frame, the number of boards and the memory limit
};

// Sets of pattern databases of increasing size, shared by all searchers of a world. Thread-safe.
class PdbLevels {
 public:
  // The frame has at least two rows and two columns. This builds the first level if every board
  // needs it, and the others on first use. For a timed run it builds all.
  PdbLevels(Frame frame, LevelChoice choice, const PrepareOptions& options, Budget& budget);

  Frame frame() const { return frame_; }
  int threads() const { return threads_; }
  int size() const { return static_cast<int>(levels_.size()); }
  // A search on one level gives up after so many expansions, and goes on with another.
  struct Step {
    std::uint64_t max_expanded;
    int next_level;
  };
  Step step_from(int level) const;
  std::uint64_t max_expanded_without_pdbs() const;
  // Without a hint, the boards that have come stand for the number that will.
  void count_board() { boards_ += counts_boards_ ? 1 : 0; }
  // Builds them if need be. `budget`, unless null, is charged for any that the constructor did not
  // build.
  const AdditivePdbs& databases(int level, Budget* budget);

 private:
  struct Level {
    Level(Frame frame, int most_tiles);

    Partitions partitions;
    Footprint footprint;
    int tiles;  // in its largest pattern
    bool prepared = false;
    std::mutex mutex;
    std::unique_ptr<const AdditivePdbs> databases;
  };

  void choose_levels(Frame upright, const PrepareOptions& options);

  Frame frame_;
  int threads_;
  bool uses_disk_;
  bool tries_without_pdbs_ = false;
  bool counts_boards_;
  std::atomic<std::uint64_t> boards_;
  std::deque<Level> levels_;
};

// One thread's search of plain boards, which moves up through the levels.
class PdbSearcher {
 public:
  explicit PdbSearcher(std::shared_ptr<PdbLevels> levels);

  // Returns how long to try the Manhattan distance first. There is no limit unless the target's
  // blank is in a corner, since the databases serve no other target.
  std::uint64_t begin_board(const Board& target);
  // Returns the fewest moves. The target's blank must be in a corner, and the start must be able to
  // reach it. `budget` and `path` may be null.
  Cost solve(const Board& start, const Board& target, Budget* budget, std::vector<Board>* path);

 private:
  std::shared_ptr<PdbLevels> levels_;
  std::vector<std::unique_ptr<BatchedIdaStar>> searches_;  // one for each level
};

// Counts the expansions of the search without databases, and ends it at a limit.
struct ExpansionLimit {
  struct Exceeded {};

  template <class State>
  void expand(const State& /*state*/, Cost /*cost*/) {
    if (left-- == 0) throw Exceeded();
    if (budget != nullptr) budget->expand();
  }
  void generate() const {
    if (budget != nullptr) budget->generate();
  }

  std::uint64_t left;
  Budget* budget;
};

// Tries IDA* with the Manhattan distance, if that is allowed, and then hands over to a PdbSearcher.
template <class World>
class PuzzleSearcher final : public Searcher<World> {
 public:
  PuzzleSearcher(const World& world, std::shared_ptr<PdbLevels> levels)
      : Searcher<World>(world), searcher_(std::move(levels)) {}

  Cost search_counted(const QueryOf<World>& query, Budget& budget,
                      SearchRecord<StateOf<World>>* record) override {
    return solve(query, &budget, record != nullptr ? &record->path : nullptr);
  }
  Cost search(const QueryOf<World>& query) override { return solve(query, nullptr, nullptr); }

 private:
  Cost solve(const QueryOf<World>& query, Budget* budget, std::vector<StateOf<World>>* path) {
    const Board target = World::unpack(query.target);
    if (ExpansionLimit observer = {searcher_.begin_board(target), budget}; observer.left > 0) {
      try {
        return IterativeDeepening(this->world(), this->world(), query.target, observer, path)
            .run(query.start);
      } catch (const ExpansionLimit::Exceeded&) {
        // The board is hard enough to be worth the databases.
      }
    }
    std::vector<Board> boards;
    const Cost cost = searcher_.solve(World::unpack(query.start), target, budget,
                                      path != nullptr ? &boards : nullptr);
    if (path != nullptr) std::ranges::transform(boards, std::back_inserter(*path), World::pack);
    return cost;
  }

  PdbSearcher searcher_;
};

template <class World>
Solver<World> pattern_solver(SolverInfo info, LevelChoice choice) {
  const auto prepare = [choice](const World& world, const PrepareOptions& options,
                                Budget& budget) -> SearcherFactory<World> {
    // On a line the Manhattan distance is exact.
    if (world.frame().is_line()) return idastar_solver<World>().prepare(world, options, budget);
    return [&world, levels = std::make_shared<PdbLevels>(world.frame(), choice, options, budget)] {
      return std::make_unique<PuzzleSearcher<World>>(world, levels);
    };
  };
  info.threaded = true;
  return {std::move(info), prepare};
}

}  // namespace lockbench::detail::tiles
