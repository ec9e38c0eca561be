// The rule by which `auto` prepares on grids and graphs: it builds tables only with work that plain
// searches would have cost anyway, and keeps them only if they prove faster. That is the strategy
// of the ski rental problem (Karlin, Manasse, Rudolph and Sleator, 1988). So where preparing
// fails, it has cost at most about 1.5 times what the plain searches do.
//
// All work is counted, so the choice is the same on any machine.
#pragma once

#include <atomic>
#include <cmath>
#include <deque>
#include <mutex>

#include "algorithms/solver.h"
#include "core/random.h"

namespace lockbench::detail {

template <class World>
struct AutoMethod {
  using Prepare = decltype(Solver<World>::prepare);
  // A search that prepares next to nothing.
  Prepare plain;
  // Tells the budget of its work. It may give an empty function, if no tables are affordable.
  Prepare tables;
  std::uint64_t most_bytes_per_state;
  // If `plain` chooses a simpler search for a single query: the work for each state that this
  // saves.
  double plain_work_per_state = 0;
};

// A search's work, in the steps of Budget::work(). The weights fit A* and Dijkstra's search on game
// maps and city streets.
inline double work_of(const Counters& counters) {
  return static_cast<double>(70 * counters.expanded + 3 * counters.generated + counters.work);
}

// What is known of the work that queries take without new tables. It runs a sample of them, but
// only as far as a question needs.
template <class World>
class WorkForecast final : public Allowance {
 public:
  // Adds `queries` queries that are still to come.
  void expect(std::uint64_t queries, QuerySample<World> sample, Searcher<World>& searcher,
              const Limits& limits) {
    const auto count = static_cast<double>(queries);
    untried_ = queries < kFewestToSample ? 0 : std::ceil(std::min(count / 8, std::sqrt(count)));
    scale_ = count / std::max(untried_, 1.0);
    sample_ = [&searcher, limits, sample = std::move(sample), number = std::uint64_t{0},
               this]() mutable {
      Budget budget(limits);
      const QueryOf<World> query = sample(number++);
      const bool has_path = searcher.count(query, budget, nullptr) != kNoPath;
      remember(query, budget.counters());
      // A query with no path searches all that it can reach. One alone may be a rare accident.
      return work_of(budget.counters()) * (has_path || ++pathless_ > 1 ? scale_ : 1);
    };
  }
  void add(double work) { known_ += work; }
  void remember(const QueryOf<World>& query, const Counters& counters) {
    if (recent_.size() == kRemembered) recent_.pop_front();
    recent_.emplace_back(query, work_of(counters));
    peak_bytes_ = std::max(peak_bytes_, counters.peak_bytes);
  }

  bool covers(double work) override {
    while (known_ < work && untried_ > 0) try_one();
    if (known_ < work) least_refused_ = std::min(least_refused_, work);
    return known_ >= work;
  }

  // Whether this searcher clearly does less work on the last few queries.
  bool is_beaten_by(Searcher<World>& searcher, const Limits& limits) {
    constexpr double kMostShare = 0.8;
    double saved = 0;
    for (std::size_t i = 0; i < kRemembered; ++i) {
      // More of the sample is run only while the new searcher is behind.
      if (i == recent_.size() && saved <= 0 && untried_ > 0) try_one();
      if (i == recent_.size()) break;
      Budget budget(limits);
      searcher.count(recent_[i].first, budget, nullptr);
      saved += kMostShare * recent_[i].second - work_of(budget.counters());
    }
    return saved > 0;
  }

  std::uint64_t peak_bytes() const { return peak_bytes_; }
  // Infinite if covers() has never said no.
  double least_refused() const { return least_refused_; }

 private:
  static constexpr std::uint64_t kFewestToSample = 6;
  static constexpr std::size_t kRemembered = 8;

  void try_one() {
    if (Budget* const preparing = Budget::current()) preparing->check_clock();
    --untried_;
    known_ += sample_();
  }

  double known_ = 0;  // a lower bound, until the whole sample has run
  double untried_ = 0;
  double scale_ = 0;
  int pathless_ = 0;
  double least_refused_ = std::numeric_limits<double>::infinity();
  std::function<double()> sample_;
  std::deque<std::pair<QueryOf<World>, double>> recent_;
  std::uint64_t peak_bytes_ = 0;
};

template <class World>
struct Tables {
  SearcherFactory<World> make{};
  std::uint64_t bytes = 0;
  double work = 0;  // that was spent on them, even in vain
};

// `make` is empty if they do not pay, if they meet one of `limits`, or if the queries take less
// than `least_work`.
template <class World>
Tables<World> try_tables(const AutoMethod<World>& method, const World& world,
                         const PrepareOptions& options, const Limits& limits,
                         WorkForecast<World>& forecast, double least_work = 0) {
  constexpr std::uint64_t kLeastBytes = 1 << 20;
  constexpr double kLeastWorkPerState = 1.5;  // a pass over the world
  std::optional<Budget> budget;
  try {
    if (!forecast.covers(
            std::max(least_work, kLeastWorkPerState * static_cast<double>(world.index_count()))))
      return {};
    const std::uint64_t most =
        std::max(kLeastBytes, method.most_bytes_per_state * world.index_count());
    const std::uint64_t room = limits.max_bytes - std::min(limits.max_bytes, forecast.peak_bytes());
    budget.emplace(Limits{.max_bytes = std::min(most, room), .max_seconds = limits.max_seconds},
                   &forecast);
    SearcherFactory<World> make = method.tables(world, options, *budget);
    Tables<World> tables = {std::move(make), budget->bytes(), work_of(budget->counters())};
    // They leave half of the memory to the searches.
    if (tables.make && tables.bytes <= limits.max_bytes / 2 &&
        forecast.is_beaten_by(*tables.make(), {.max_bytes = limits.max_bytes - tables.bytes,
                                               .max_seconds = limits.max_seconds})) {
      return tables;
    }
  } catch (const LimitReached&) {
    // The plain search may still answer.
  } catch (const std::bad_alloc&) {
    // Likewise.
  }
  return {.work = budget ? work_of(budget->counters()) : 0};
}

// Pairs of states that are not blocked, for a solver that knows only how many queries will come.
template <class World>
QuerySample<World> random_queries(const World& world) {
  return [&world](std::uint64_t number) {
    constexpr int kMostTries = 1000;
    Random random = Random(0).branch(number);
    const auto draw = [&] {
      for (int tries = 1;; ++tries) {
        const auto state = world.state_at(random.below(world.index_count()));
        if (tries == kMostTries || trivial_answer(world, QueryOf<World>{state, state}) == 0)
          return state;
      }
    };
    return QueryOf<World>{draw(), draw()};
  };
}

// Without a hint, the searchers count their work, and prepare anew whenever it has grown enough.
// Thread-safe.
template <class World>
class GrowingPreparation {
 public:
  GrowingPreparation(AutoMethod<World> method, const World& world, PrepareOptions options,
                     Budget& budget)
      : method_(std::move(method)),
        world_(world),
        options_(std::move(options)),
        due_(method_.plain_work_per_state * static_cast<double>(world.index_count())) {
    options_.queries = method_.plain_work_per_state > 0 ? 1 : 2;
    tables_ =
        std::make_shared<Tables<World>>(Tables<World>{method_.plain(world, options_, budget)});
  }

  // It changes with the tables.
  int generation() const { return generation_.load(std::memory_order_relaxed); }
  std::shared_ptr<const Tables<World>> tables() {
    const std::lock_guard lock(mutex_);
    return tables_;
  }
  bool is_final() const { return due_.load(std::memory_order_relaxed) == kNever; }

  // Tells of a query that was answered. `forecast` remembers the searcher's last few.
  void add(double work, bool paths, const WorkForecast<World>& forecast) {
    ++asked_;
    if (paths) paths_ = true;
    if ((done_ += work) < due_) return;
    const std::lock_guard lock(mutex_);
    if (done_ < due_) return;
    if (options_.queries == 1) return prepare_for_many();
    if (tables_->bytes > 0 && 2 * asked_ < options_.queries) {
      due_ = kGrowthWithoutTables * done_;  // New tables would be much the same.
      return;
    }
    WorkForecast<World> own = forecast;
    own.add(done_);
    grow(own, 0);
  }

  // A batch that is small beside the earlier queries is only counted as it runs.
  void expect(std::uint64_t queries, const QuerySample<World>& sample) {
    if (queries <= asked_) return;
    const std::lock_guard lock(mutex_);
    if (options_.queries == 1) prepare_for_many();
    if (is_final() || (tables_->bytes > 0 && queries <= options_.queries)) return;
    const auto searcher = tables_->make();
    WorkForecast<World> forecast;
    forecast.expect(queries, sample, *searcher, limits());
    forecast.add(done_);
    grow(forecast, queries);
  }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();
  // Tables are built for more queries than have come, so that they seldom need replacing.
  static constexpr std::uint64_t kHeadroom = 8;
  static constexpr std::uint64_t kFewestQueries = 4096;
  static constexpr std::uint64_t kMostQueries = 1 << 20;
  // The work grows by these factors before the next attempt.
  static constexpr double kGrowthWithoutTables = 1.3;
  static constexpr double kGrowthWithTables = 4;

  Limits limits() const {
    return {.max_bytes = options_.limits.max_bytes - tables_->bytes,
            .max_seconds = options_.limits.max_seconds};
  }
  void replace(Tables<World> tables) {
    tables_ = std::make_shared<Tables<World>>(std::move(tables));
    ++generation_;
  }

  void prepare_for_many() {
    Budget budget({.max_bytes = options_.limits.max_bytes});
    options_.queries = 2;
    replace({method_.plain(world_, options_, budget)});
    done_ = 0;
    due_ = 0;
  }

  void grow(WorkForecast<World>& forecast, std::uint64_t coming) {
    PrepareOptions options = options_;
    options.queries = std::max(kFewestQueries, kHeadroom * asked_ + coming);
    options.paths |= paths_;
    Tables<World> tables = try_tables(method_, world_, options, limits(), forecast, due_);
    if (forecast.least_refused() == due_) return;  // It is not yet time.
    const double spent = done_ + tables.work;
    if (tables.make) {
      options_ = options;
      if (forecast.least_refused() < kNever) options_.queries = 2;  // They were cut short.
      replace(std::move(tables));
    }
    if (tables_->bytes > 0) {
      due_ = options.queries < kMostQueries ? kGrowthWithTables * spent : kNever;
    } else if (forecast.least_refused() == kNever) {
      due_ = kGrowthWithTables * spent;
    } else {
      due_ = std::max({kGrowthWithoutTables * done_, spent, forecast.least_refused()});
    }
  }

  AutoMethod<World> method_;
  const World& world_;
  PrepareOptions options_;  // of the tables
  std::mutex mutex_;
  std::shared_ptr<const Tables<World>> tables_;
  std::atomic<int> generation_ = 0;
  std::atomic<std::uint64_t> asked_ = 0;
  std::atomic<bool> paths_ = false;
  std::atomic<double> done_ = 0;
  std::atomic<double> due_;
};

template <class World>
class GrowingSearcher final : public Searcher<World> {
 public:
  GrowingSearcher(const World& world, std::shared_ptr<GrowingPreparation<World>> preparation)
      : Searcher<World>(world), preparation_(std::move(preparation)) {}

  void expect(std::uint64_t queries, const QuerySample<World>& sample) override {
    if (queries >= kFewestExpected) preparation_->expect(queries, sample);
  }
  // It counts as a random query, which takes about half as long.
  OneToMany* one_to_many() override {
    if (tables_ == nullptr || tables_->bytes == 0) {
      if (++one_to_many_calls_ % kFewestExpected == 0)
        expect(2 * one_to_many_calls_, random_queries(this->world()));
    }
    return current().one_to_many();
  }
  void shrink() override { current().shrink(); }

 private:
  static constexpr std::uint64_t kFewestExpected = 8;

  Cost search(const QueryOf<World>& query) override {
    if (preparation_->is_final()) return current().distance(query);
    Budget unlimited({.max_bytes = UINT64_MAX});
    return search_counted(query, unlimited, nullptr);
  }

  // It prepares after the search, so that the time does not count against this query's limit.
  Cost search_counted(const QueryOf<World>& query, Budget& budget,
                      SearchRecord<StateOf<World>>* record) override {
    Searcher<World>& searcher = current();
    budget.charge(tables_->bytes);
    const Cost cost = searcher.count(query, budget, record);
    forecast_.remember(query, budget.counters());
    preparation_->add(work_of(budget.counters()), record != nullptr, forecast_);
    return cost;
  }

  Searcher<World>& current() {
    if (const int generation = preparation_->generation();
        !searcher_ || generation != generation_) {
      searcher_.reset();
      tables_ = preparation_->tables();
      searcher_ = tables_->make();
      generation_ = generation;
      forecast_ = {};
    }
    return *searcher_;
  }

  std::shared_ptr<GrowingPreparation<World>> preparation_;
  std::shared_ptr<const Tables<World>> tables_;
  std::unique_ptr<Searcher<World>> searcher_;
  WorkForecast<World> forecast_;
  int generation_ = 0;
  std::uint64_t one_to_many_calls_ = 0;
};

// `sample` may be empty.
template <class World>
SearcherFactory<World> prepare_auto(const AutoMethod<World>& method, const World& world,
                                    const PrepareOptions& options, Budget& budget,
                                    const QuerySample<World>& sample) {
  if (options.queries == 0) {
    return [&world, preparation = std::make_shared<GrowingPreparation<World>>(method, world,
                                                                              options, budget)] {
      return std::make_unique<GrowingSearcher<World>>(world, preparation);
    };
  }
  SearcherFactory<World> plain = method.plain(world, options, budget);
  const Limits limits = {.max_bytes = budget.limits().max_bytes - budget.bytes(),
                         .max_seconds = budget.limits().max_seconds};
  const auto searcher = plain();
  WorkForecast<World> forecast;
  forecast.expect(options.queries, sample ? sample : random_queries(world), *searcher, limits);
  Tables<World> tables = try_tables(method, world, options, limits, forecast);
  // Only a solver that holds memory has its preparation timed, and a sample takes time.
  budget.charge(std::max<std::uint64_t>(tables.bytes, forecast.peak_bytes() > 0));
  return tables.make ? std::move(tables.make) : plain;
}

template <class World>
Solver<World> auto_solver(const char* help, const AutoMethod<World>& method) {
  return {.info = {.name = "auto", .help = help, .threaded = true},
          .prepare =
              [method](const World& world, const PrepareOptions& options, Budget& budget) {
                return prepare_auto(method, world, options, budget, {});
              },
          .prepare_by_sample = std::bind_front(prepare_auto<World>, method)};
}

}  // namespace lockbench::detail
