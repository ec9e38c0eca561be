// Gives a world's solvers the interface of <lockbench/solver.h>, in its PublicTypes.
#pragma once

#include <limits>
#include <mutex>

#include "algorithms/domain_builder.h"
#include "core/workers.h"
#include "lockbench/solver.h"

namespace lockbench::detail {

template <class World>
double public_length(const World& world, Cost cost) {
  return cost == kNoPath ? std::numeric_limits<double>::infinity()
                         : PublicTypes<World>::length(world, cost);
}

// Only the counted search can be interrupted. In a small world, the faster one ends soon anyway.
template <class World>
Cost interruptible_distance(Searcher<World>& searcher, const QueryOf<World>& query) {
  constexpr std::uint64_t kMostQuickStates = 1 << 21;
  if (searcher.world().index_count() <= kMostQuickStates || Interruptible::current() == nullptr)
    return searcher.distance(query);
  Budget unlimited({.max_bytes = UINT64_MAX});
  return searcher.count(query, unlimited, nullptr);
}

template <class PublicState, class World>
class ConvertingSearcher final : public PublicSearcher<PublicState> {
 public:
  explicit ConvertingSearcher(std::shared_ptr<const PreparedSolver<World>> prepared)
      : prepared_(std::move(prepared)), searcher_(prepared_->searcher()) {}

  double distance(const PublicState& start, const PublicState& target) override {
    const QueryOf<World> query = encode(start, target);
    return public_length(
        world_, with_searcher([&](auto& one) { return interruptible_distance(one, query); }));
  }

  std::span<const PublicState> path(const PublicState& start, const PublicState& target) override {
    const QueryOf<World> query = encode(start, target);
    with_searcher([&](auto& one) { return one.path(query, states_); });
    if constexpr (std::is_same_v<PublicState, StateOf<World>>) return states_;
    if (path_.size() < states_.size()) path_.resize(states_.size());
    if constexpr (requires { PublicTypes<World>::decode_all; }) {
      PublicTypes<World>::decode_all(world_, states_, path_.data());
    } else {
      for (std::size_t i = 0; i < states_.size(); ++i)
        path_[i] = PublicTypes<World>::decode(world_, states_[i]);
    }
    return std::span(path_).first(states_.size());
  }

 private:
  QueryOf<World> encode(const PublicState& start, const PublicState& target) const {
    return {PublicTypes<World>::encode(world_, start), PublicTypes<World>::encode(world_, target)};
  }

  // A search that throws may leave its workspace half way, so the searcher is then dropped.
  Cost with_searcher(auto search) {
    auto held = searcher_ ? std::move(searcher_) : prepared_->searcher();
    const Cost cost = search(*held);
    searcher_ = std::move(held);
    return cost;
  }

  std::shared_ptr<const PreparedSolver<World>> prepared_;
  const World& world_ = prepared_->world();
  std::unique_ptr<Searcher<World>> searcher_;
  std::vector<StateOf<World>> states_;
  std::vector<PublicState> path_;
};

template <class PublicState, class World>
class ConvertingSolver final : public PublicSolver<PublicState> {
  using State = StateOf<World>;

 public:
  ConvertingSolver(const Solver<World>& solver, std::shared_ptr<const World> world,
                   const PrepareOptions& options)
      : prepared_(std::make_shared<PreparedSolver<World>>(solver, std::move(world), options)),
        threads_(options.threads),
        max_bytes_(options.limits.max_bytes) {}

  std::unique_ptr<PublicSearcher<PublicState>> searcher() override {
    return std::make_unique<ConvertingSearcher<PublicState, World>>(prepared_);
  }

  std::vector<double> distances(std::span<const PublicState> starts,
                                std::span<const PublicState> targets) override {
    if (starts.size() != targets.size()) {
      throw std::invalid_argument("there are " + std::to_string(starts.size()) + " starts and " +
                                  std::to_string(targets.size()) + " targets, not one for each");
    }
    const std::vector<State> from = encode(starts), to = encode(targets);
    const auto pair = [&](std::size_t i) { return QueryOf<World>{from[i], to[i]}; };
    expect(from.size(), from.size(), pair);
    return by_pairs(from.size(), pair);
  }

  std::vector<double> distances_from([[maybe_unused]] const PublicState& start) override {
    std::vector<double> lengths;
    if constexpr (HasOneToMany<World>) {
      with_searcher([&](Searcher<World>& searcher) {
        const State from = PublicTypes<World>::encode(world_, start);
        Budget unlimited({.max_bytes = UINT64_MAX});
        lengths.reserve(world_.index_count());
        searcher.one_to_many()->to_all(from, unlimited, [&](std::span<const Cost> costs) {
          lengths.resize(lengths.size() + costs.size());
          write_lengths(costs, &lengths[lengths.size() - costs.size()]);
        });
      });
    }
    return lengths;
  }

  std::vector<double> table(std::span<const PublicState> starts,
                            std::span<const PublicState> targets) override {
    const std::uint64_t entries = saturating_product(starts.size(), targets.size());
    require_memory("the table", saturating_product(entries, sizeof(double)), max_bytes_);
    const std::vector<State> from = encode(starts), to = encode(targets);
    if (entries == 0) return {};
    const std::uint64_t per_row =
        from.size() < kFewRows ? kQueriesLikeOneToAll : kPreparedQueriesLikeRow;
    const auto pair = [&](std::size_t i) {
      return QueryOf<World>{from[i / to.size()], to[i % to.size()]};
    };
    expect(std::min(entries, from.size() * per_row), entries, pair);
    if constexpr (HasOneToMany<World>) {
      if (to.size() > 1 && rows_are_faster(from, to)) return by_rows(from, to);
    }
    return by_pairs(entries, pair);
  }

 private:
  // What a solver without a hint is told to expect. A search of all states takes about as long as
  // two plain queries, or as many of a prepared solver. A few rows repay no preparation.
  static constexpr std::uint64_t kQueriesLikeOneToAll = 2;
  static constexpr std::uint64_t kPreparedQueriesLikeRow = 40;
  static constexpr std::uint64_t kFewRows = 8;

  std::vector<State> encode(std::span<const PublicState> given) const {
    std::vector<State> states;
    states.reserve(given.size());
    for (const PublicState& state : given)
      states.push_back(PublicTypes<World>::encode(world_, state));
    return states;
  }

  // Without __restrict, the world's unit would be read again after each write.
  [[gnu::noinline]] void write_lengths(std::span<const Cost> costs, double* __restrict out) const {
    for (const Cost cost : costs) *out++ = public_length(world_, cost);
  }

  // Announces queries that are like pair(i), for i below `pairs`.
  void expect(std::uint64_t queries, std::uint64_t pairs, auto pair) {
    with_searcher([&](Searcher<World>& searcher) {
      searcher.expect(queries,
                      [&](std::uint64_t number) { return pair(spread_index(number, pairs)); });
    });
  }

  // Lends it a searcher from the pool, which gets it back unless the work throws.
  void with_searcher(auto work) {
    std::unique_ptr<Searcher<World>> searcher;
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      searcher = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!searcher) searcher = prepared_->searcher();
    work(*searcher);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(searcher));
  }

  // Runs work(searcher, take) on each thread, where take() gives the next number below `count`.
  void on_threads(std::size_t count, auto work) {
    share_tasks(threads_, count, [&](const NextTask& take) {
      with_searcher([&](Searcher<World>& searcher) { work(searcher, take); });
    });
  }

  std::vector<double> by_pairs(std::size_t count, auto pair) {
    // Many at a time where they may take nanoseconds, but enough pieces for every thread.
    const std::size_t piece = std::clamp<std::size_t>(count / 64 / threads_, 1, 64);
    std::vector<double> lengths(count);
    on_threads((count + piece - 1) / piece, [&](Searcher<World>& searcher, const NextTask& take) {
      while (const auto task = take()) {
        for (std::size_t i = *task * piece; i < std::min(count, (*task + 1) * piece); ++i) {
          lengths[i] = public_length(world_, interruptible_distance(searcher, pair(i)));
          if (i % 4 == 3) Interruptible::check();
        }
      }
    });
    return lengths;
  }

  // By the work of a few of the table's pairs, in which an expansion counts as several of a row's.
  bool rows_are_faster(std::span<const State> from, std::span<const State> to) {
    constexpr std::uint64_t kSample = 4, kWeight = 4, kLeastExpansions = 8;
    std::uint64_t per_pair = 0;
    with_searcher([&](Searcher<World>& searcher) {
      per_pair = searcher.one_to_many()->expansions_per_start() / to.size() / kWeight;
    });
    if (per_pair <= kLeastExpansions) return true;
    try {
      with_searcher([&](Searcher<World>& searcher) {
        Budget budget({.max_bytes = UINT64_MAX, .max_expanded = kSample * per_pair});
        for (std::uint64_t i = 0; i < kSample; ++i) {
          searcher.count({from[i * from.size() / kSample], to[i * to.size() / kSample]}, budget,
                         nullptr);
        }
      });
    } catch (const LimitReached&) {
      return true;
    }
    return false;
  }

  std::vector<double> by_rows(std::span<const State> from, std::span<const State> to) {
    constexpr std::size_t kRows = OneToMany::kStartsAtOnce;
    std::vector<double> lengths(from.size() * to.size());
    on_threads((from.size() + kRows - 1) / kRows, [&](Searcher<World>& one, const NextTask& take) {
      OneToMany& search = *one.one_to_many();
      search.set_targets(to);
      Budget unlimited({.max_bytes = UINT64_MAX});
      std::vector<Cost> costs;
      while (const auto task = take()) {
        const std::size_t first = *task * kRows;
        costs.resize(std::min(kRows, from.size() - first) * to.size());
        search.to_targets(from.subspan(first, costs.size() / to.size()), costs, unlimited);
        write_lengths(costs, &lengths[first * to.size()]);
      }
    });
    return lengths;
  }

  std::shared_ptr<const PreparedSolver<World>> prepared_;
  const World& world_ = prepared_->world();
  int threads_;
  std::uint64_t max_bytes_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Searcher<World>>> idle_;
};

template <class PublicWorld, class World>
lockbench::Solver<PublicWorld> prepare_public(const Domain& domain,
                                              std::shared_ptr<const World> world,
                                              const PrepareOptions& options) {
  const auto solver = [&](const std::string& name) -> const Solver<World>& {
    return built_in_solver<World>(domain, name);
  };
  const std::string name = domain.resolve(options.solver, [&](const std::string& full_name) {
    return solver(full_name).requirements(*world);
  });
  return lockbench::Solver<PublicWorld>(
      std::make_shared<ConvertingSolver<typename PublicWorld::State, World>>(solver(name), world,
                                                                             options));
}

}  // namespace lockbench::detail
