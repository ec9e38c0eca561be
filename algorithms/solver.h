// The solver interface. A Solver prepares once for a world, which gives a PreparedSolver. That
// gives each thread a Searcher, which answers queries in a workspace that it keeps. The library,
// `solve`, `show`, `bench` and the sweep all go through these three.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "algorithms/observer.h"
#include "algorithms/world.h"
#include "core/budget.h"
#include "core/workload.h"

namespace lockbench::detail {

// What a counted search is asked to keep.
template <class State>
struct SearchRecord {
  std::vector<State> path{};  // every state from start to target, if there is a way
  bool wants_log = false;
  ExpansionLog<State> log{};  // if wanted, and if the solver expands single states
  // If wanted, from a solver whose open states are not the neighbours of those that it expanded.
  std::optional<std::vector<State>> frontier{};
};

// Finds the costs from a start to many states at once, in a world whose states are their own
// indexes. Not thread-safe. Where there is no path, the cost is kNoPath.
class OneToMany {
 public:
  using State = std::uint32_t;
  static constexpr std::size_t kStartsAtOnce = 8;

  virtual ~OneToMany() = default;
  // Roughly, for to_targets().
  virtual std::uint64_t expansions_per_start() const = 0;
  // Hands over the costs of all states in their order, in pieces.
  using UseCosts = std::function<void(std::span<const Cost>)>;
  virtual void to_all(State start, Budget& budget, const UseCosts& use) = 0;
  // They must outlive the calls of to_targets().
  virtual void set_targets(std::span<const State> targets) = 0;
  // A row for each of up to kStartsAtOnce starts.
  virtual void to_targets(std::span<const State> starts, std::span<Cost> rows, Budget& budget) = 0;
};

// Such a world declares a function dijkstra_to_many(world); see algorithms/one_to_many.h.
template <class World>
concept HasOneToMany = requires(const World& world) {
  dijkstra_to_many(world);
};

// Gives queries like those that are to come. Any first few are spread over them all.
template <class World>
using QuerySample = std::function<QueryOf<World>(std::uint64_t number)>;

// For a QuerySample of a list, which may be sorted. It steps by the golden ratio.
inline std::uint64_t spread_index(std::uint64_t number, std::uint64_t count) {
  constexpr std::uint64_t kGoldenFraction = 0x9E37'79B9'7F4A'7C15;
  return static_cast<std::uint64_t>(__uint128_t{(number + 1) * kGoldenFraction} * count >> 64);
}

// What path() gives for a solver that finds the states alone. Their cost is added up off the clock.
inline constexpr Cost kCostOfPath = -3;

// Not thread-safe. No answer outlives its call.
template <class World>
class Searcher {
 public:
  using State = StateOf<World>;

  explicit Searcher(const World& world) : world_(world) {}
  virtual ~Searcher() = default;

  const World& world() const { return world_; }

  // The least cost, or kNoPath. This is the code that is timed: it counts nothing and has no
  // limits.
  Cost distance(const QueryOf<World>& query) {
    if (const auto cost = trivial_answer(world_, query)) return *cost;
    allocate_once();
    return search(query);
  }

  // The same with the states from start to target, which are none if there is no path.
  Cost path(const QueryOf<World>& query, std::vector<State>& states) {
    states.clear();
    const auto cost = trivial_answer(world_, query);
    if (cost == 0) states.push_back(query.start);
    return cost ? *cost : search_path(query, states);
  }

  // The same, telling the budget of its work and its memory. `record` is null unless a path is
  // wanted. After LimitReached, use another searcher.
  Cost count(const QueryOf<World>& query, Budget& budget, SearchRecord<State>* record) {
    const auto cost = trivial_answer(world_, query);
    if (!cost) return search_counted(query, budget, record);
    if (record != nullptr && cost == 0) record->path = {query.start};
    return *cost;
  }
  // Frees what count() has grown, so that the next one's peak of memory is its own.
  virtual void shrink() {}

  // Says that so many queries are about to come, to a solver that was given no hint.
  virtual void expect(std::uint64_t /*queries*/, const QuerySample<World>& /*sample*/) {}
  // Valid until this searcher's next call. Null unless HasOneToMany.
  virtual OneToMany* one_to_many() {
    if constexpr (HasOneToMany<World>) {
      if (!dijkstra_) dijkstra_ = dijkstra_to_many(world_);
    }
    return dijkstra_.get();
  }

  // For timing; see Runner. A solver that holds queries in a form of its own overrides all three.
  virtual std::uint64_t stage(std::span<const QueryOf<World>> queries) {
    allocate_once();
    // A copy, so that every solver finds its batch equally warm.
    staged_.assign(queries.begin(), queries.end());
    std::uint64_t bytes = queries.size_bytes();
    if constexpr (HasBlockedStates<World>) {
      for (const auto& query : queries) bytes += world_.blocked_bytes(query);
    }
    return bytes;
  }
  virtual void solve_staged(std::span<Cost> costs) {
    for (std::size_t i = 0; i < staged_.size(); ++i) costs[i] = distance(staged_[i]);
  }
  virtual void load_staged() {
    for (const auto& query : staged_) {
      if (!trivial_answer(world_, query)) load(query);
    }
  }

 protected:
  void allocate_once() {
    if (!allocated_) allocate();
    allocated_ = true;
  }

 private:
  // A solver writes these. They get no query that has a trivial answer.
  virtual Cost search(const QueryOf<World>& query) = 0;
  // The prepared tables are charged to the budget already.
  virtual Cost search_counted(const QueryOf<World>& query, Budget& budget,
                              SearchRecord<State>* record) = 0;
  virtual Cost search_path(const QueryOf<World>& query, std::vector<State>& states) {
    Budget unlimited({.max_bytes = UINT64_MAX});
    SearchRecord<State> record{std::move(states)};
    const Cost cost = search_counted(query, unlimited, &record);
    states = std::move(record.path);
    return cost;
  }
  // Makes the workspace of search(), so that no timed query pays for it.
  virtual void allocate() {}
  // Only what search() does before it expands a state.
  virtual void load(const QueryOf<World>& /*query*/) {}

  const World& world_;
  bool allocated_ = false;
  std::vector<QueryOf<World>> staged_;
  std::unique_ptr<OneToMany> dijkstra_;
};

template <class World>
using SearcherFactory = std::function<std::unique_ptr<Searcher<World>>()>;

template <class World>
struct Solver {
  SolverInfo info;
  // Does the work for a whole world, and keeps its tables in the function that it returns. It
  // charges the budget for them, and tells it of its work. What is left charged is
  // reported with the time that it took; a solver that charges nothing does not prepare.
  std::function<SearcherFactory<World>(const World&, const PrepareOptions&, Budget&)> prepare;
  std::function<Requirements(const World&)> requirements = [](const World& /*world*/) {
    return Requirements();
  };
  // If it is set, it takes the place of `prepare` where the queries are at hand.
  std::function<SearcherFactory<World>(const World&, const PrepareOptions&, Budget&,
                                       const QuerySample<World>&)>
      prepare_by_sample{};
};

// A solver whose searcher is constructed from the world, and that prepares nothing.
template <class World, class ItsSearcher>
Solver<World> unprepared_solver(SolverInfo info) {
  return {
      std::move(info),
      [](const World& world, const PrepareOptions& /*options*/, Budget& /*budget*/) {
        return SearcherFactory<World>([&world] { return std::make_unique<ItsSearcher>(world); });
      }};
}

// Thread-safe. It keeps its world alive, which its searchers need.
template <class World>
class PreparedSolver {
 public:
  // Throws Declined or LimitReached.
  PreparedSolver(const Solver<World>& solver, std::shared_ptr<const World> world,
                 const PrepareOptions& options, const QuerySample<World>& sample = {})
      : world_(std::move(world)) {
    if (options.threads < 1 || options.threads > kMostThreads)
      throw std::invalid_argument("a solver takes 1 to 1024 threads");
    const Requirements needs = solver.requirements(*world_);
    if (!needs.refusal.empty()) throw Declined(solver.info.name + " declines: " + needs.refusal);
    const Limits& limits = options.limits;
    require_memory(solver.info.name, needs.bytes, limits.max_bytes);
    Budget budget({.max_bytes = limits.max_bytes, .max_seconds = limits.max_seconds});
    const auto began = std::chrono::steady_clock::now();
    factory_ = solver.prepare_by_sample ? solver.prepare_by_sample(*world_, options, budget, sample)
                                        : solver.prepare(*world_, options, budget);
    const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - began;
    if (budget.bytes() > 0) cost_ = {static_cast<std::uint64_t>(taken.count()), budget.bytes()};
  }

  const World& world() const { return *world_; }
  std::unique_ptr<Searcher<World>> searcher() const { return factory_(); }
  // Nothing for a solver that does not prepare.
  const std::optional<PrepareCost>& cost() const { return cost_; }

 private:
  static constexpr int kMostThreads = 1024;

  std::shared_ptr<const World> world_;
  SearcherFactory<World> factory_;
  std::optional<PrepareCost> cost_;
};

}  // namespace lockbench::detail
