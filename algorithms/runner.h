// Runs a searcher for the commands and the sweep, which take a limit as a result, not an exception.
#pragma once

#include <fstream>

#include "algorithms/domain_builder.h"
#include "algorithms/trace.h"
#include "core/files.h"

namespace lockbench::detail {

template <class World>
struct QueryBatch final : Instances {
  QueryBatch(const World& world, const WorldDefinition<World>& definition)
      : world(world), writer(definition.writer), reference(definition.reference) {}
  static const QueryOf<World>& at(const Instances& batch, std::size_t index) {
    return static_cast<const QueryBatch&>(batch).queries[index];
  }

  std::size_t size() const override { return queries.size(); }
  std::optional<StatedLength> stated(std::size_t index) const override {
    return lengths.empty() ? std::nullopt : lengths[index];
  }
  void print(std::ostream& out) const override {
    if (writer.save) throw std::invalid_argument("these instances are files: give --out NAME");
    print(queries, out);
  }
  void save(std::size_t first, std::size_t count, const std::string& stem) const override {
    const auto some = std::span(queries).subspan(first, count);
    if (writer.save) return writer.save(world, some, stem);
    std::ofstream file(stem + writer.ending);
    print(some, file);
    if (!file.flush()) throw_file_error("write", stem + writer.ending);
  }

  [[gnu::cold]] TextQuery as_text(std::size_t index) const override {
    const QueryOf<World>& query = queries[index];
    TextQuery text{name_of(query.start), name_of(query.target)};
    if constexpr (HasBlockedStates<World>) {
      std::vector<std::string>& blocked = text.lists[writer.blocked_key];
      for (const auto& state : world.blocked_states(query)) blocked.push_back(name_of(state));
    }
    if (writer.save_world)
      text.write_world = [this](const std::string& stem) { return writer.save_world(world, stem); };
    if (!writer.saved_name) text.costs_per_length = costs_per_length(world);
    text.check_path = [this, &query](std::span<const std::string> names, Cost& cost) {
      return check_path(query, names, cost);
    };
    return text;
  }

  const World& world;
  const Writer<World>& writer;
  const Reference<World>& reference;
  std::vector<QueryOf<World>> queries;
  std::vector<std::optional<StatedLength>> lengths;

 private:
  void print(std::span<const QueryOf<World>> some, std::ostream& out) const {
    if (writer.print) return writer.print(world, some, out);
    for (const auto& query : some)
      out << world.format(query.start) << " -> " << world.format(query.target) << '\n';
  }

  std::string name_of(const StateOf<World>& state) const {
    return writer.saved_name ? writer.saved_name(state) : std::string(world.format(state));
  }

  // Each name is looked for among the successors of the last, so a world needs no parser.
  std::string check_path(const QueryOf<World>& query, std::span<const std::string> names,
                         Cost& cost) const {
    std::vector<StateOf<World>> path;
    for (const std::string& name : names) {
      std::optional<StateOf<World>> found;
      const auto try_state = [&](const StateOf<World>& state, const auto&... /*move*/) {
        if (!found && name_of(state) == name) found = state;
      };
      path.empty() ? try_state(query.start) : world.for_each_successor(path.back(), try_state);
      if (!found && path.empty())
        return "the path begins at " + quote(name) + ", not at " + quote(name_of(query.start));
      if (!found) return "no move leads from " + quote(name_of(path.back())) + " to " + quote(name);
      path.push_back(*found);
    }
    cost = cost_of_path(world, path);
    return complete(reference).path_fault(world, query, path, cost);
  }
};

// Runs `work`, and turns a limit or a refusal into the result's status and reason.
template <class Work>
Result within_limits(Work&& work) {
  try {
    return {.cost = work()};
  } catch (const Declined& refusal) {
    return {.status = Status::unsupported, .reason = refusal.what()};
  } catch (const OutOfMemory& limit) {
    return {.status = Status::limit, .reason = limit.what(), .out_of_memory = true};
  } catch (const LimitReached& limit) {
    return {.status = Status::limit, .reason = limit.what()};
  } catch (const std::bad_alloc&) {
    return {
        .status = Status::limit, .reason = "the machine is out of memory", .out_of_memory = true};
  }
}

// A solver that has prepared for a world, or the reason why it has not.
template <class World>
struct Preparation {
  Preparation() = default;
  Preparation(const Solver<World>& solver, const std::shared_ptr<const World>& world,
              const PrepareOptions& options, const QuerySample<World>& sample = {}) {
    failure = within_limits([&] {
      prepared.emplace(solver, world, options, sample);
      return kNoPath;
    });
  }

  std::optional<PreparedSolver<World>> prepared{};
  Result failure{.status = Status::limit, .reason = "it has not prepared"};
};

template <class World>
class WorldRunner final : public Runner {
 public:
  using PathCheck = decltype(Reference<World>::path_fault);

  // With `path_fault`, whole paths are counted and timed.
  WorldRunner(const World& world, const Preparation<World>& preparation, PathCheck path_fault = {})
      : world_(world), preparation_(preparation), path_fault_(std::move(path_fault)) {}

  // With the path, if any, in `record`. A trivial query is answered even by a solver that declines.
  Result solve(const QueryOf<World>& query, const Limits& limits,
               SearchRecord<StateOf<World>>* record) {
    if (const auto cost = trivial_answer(world_, query)) {
      if (record != nullptr && cost == 0) record->path = {query.start};
      return {.cost = *cost};
    }
    if (!preparation_.prepared) return preparation_.failure;
    Budget budget(limits);
    Result result = within_limits([&] {
      if (const auto cost = prepared()) budget.charge(cost->bytes);
      const Cost cost = searcher().count(query, budget, record);
      if (record != nullptr) budget.charge(record->path.size() * sizeof(StateOf<World>));
      return cost;
    });
    result.expanded = budget.counters().expanded;
    result.generated = budget.counters().generated;
    result.peak_bytes = budget.counters().peak_bytes;
    if (result.status != Status::ok) searcher_.reset();
    return result;
  }

  Result solve(const Instances& batch, std::size_t index, const Options& options,
               Trace* trace) override {
    const QueryOf<World>& query = QueryBatch<World>::at(batch, index);
    SearchRecord<StateOf<World>> record{.wants_log = trace != nullptr};
    Result result =
        solve(query, options.limits, options.path || trace != nullptr ? &record : nullptr);
    if (result.status != Status::ok) return result;
    if (trace != nullptr) *trace = trace_of(shown(query), {query.start, query.target}, record);
    if (!options.path) return result;
    result.path.reserve(record.path.size());
    for (const auto& state : record.path) result.path.push_back(world_.format(state));
    return result;
  }

  Result count(const Instances& batch, std::size_t index, const Options& options) override {
    if (searcher_) searcher_->shrink();
    Result result = path_fault_ && !options.path
                        ? solve_and_check(QueryBatch<World>::at(batch, index), options)
                        : solve(batch, index, options, nullptr);
    if (searcher_) searcher_->shrink();
    return result;
  }

  Result solve_to_all(
      [[maybe_unused]] const Instances& batch, [[maybe_unused]] const Options& options,
      [[maybe_unused]] const std::function<void(const std::string&, Cost)>& use) override {
    if constexpr (HasOneToMany<World>) {
      if (!preparation_.prepared) return preparation_.failure;
      return within_limits([&] {
        Budget budget(options.limits);
        budget.charge(world_.index_count() * sizeof(Cost));
        StateOf<World> state = 0;
        searcher().one_to_many()->to_all(
            QueryBatch<World>::at(batch, 0).start, budget, [&](auto costs) {
              for (const Cost cost : costs) {
                if (trivial_answer(world_, QueryOf<World>{state, state}) == 0)
                  use(world_.format(state), cost);
                ++state;
              }
            });
        return kNoPath;
      });
    }
    return {.status = Status::unsupported, .reason = "this domain needs a target"};
  }

  std::optional<PrepareCost> prepared() const override {
    return preparation_.prepared ? preparation_.prepared->cost() : std::nullopt;
  }

  std::uint64_t stage(const Instances& batch, std::size_t first, std::size_t count) override {
    const std::span queries(&QueryBatch<World>::at(batch, first), count);
    const bool stages = preparation_.prepared && !path_fault_;
    if (!stages) staged_.assign(queries.begin(), queries.end());
    paths_.resize(std::max(paths_.size(), staged_.size()));
    for (auto& path : paths_) path.resize(longest_path_);  // so that their pages are there
    return preparation_.prepared ? searcher().stage(queries) : queries.size_bytes();
  }
  void solve_staged(std::span<Cost> costs) override {
    if (preparation_.prepared && !path_fault_) return searcher_->solve_staged(costs);
    for (std::size_t i = 0; i < staged_.size(); ++i) {
      if (preparation_.prepared) {
        costs[i] = searcher_->path(staged_[i], paths_[i]);
      } else {
        costs[i] = trivial_answer(world_, staged_[i]).value();
        paths_[i].assign(costs[i] == 0, staged_[i].start);
      }
    }
  }
  std::string check_staged(std::size_t index, Cost& cost) override {
    if (cost == kCostOfPath) cost = cost_of_path(world_, paths_[index]);
    return path_fault_ ? path_fault_(world_, staged_[index], paths_[index], cost) : "";
  }
  void load_staged() override {
    if (preparation_.prepared) searcher_->load_staged();
  }

 private:
  Result solve_and_check(const QueryOf<World>& query, const Options& options) {
    SearchRecord<StateOf<World>> record;
    Result result = solve(query, options.limits, &record);
    longest_path_ = std::max(longest_path_, record.path.size());
    if (result.status == Status::ok)
      result.path_fault = path_fault_(world_, query, record.path, result.cost);
    return result;
  }

  Searcher<World>& searcher() {
    if (!searcher_) searcher_ = preparation_.prepared->searcher();
    return *searcher_;
  }

  // with_query(query) gives a world whose moves and backdrop know the query's blocked states.
  decltype(auto) shown([[maybe_unused]] const QueryOf<World>& query) const {
    if constexpr (HasBlockedStates<World>) {
      return world_.with_query(query);
    } else {
      return (world_);
    }
  }

  const World& world_;
  const Preparation<World>& preparation_;
  std::unique_ptr<Searcher<World>> searcher_;
  PathCheck path_fault_;
  // For paths, and for a solver that has not prepared, which can finish only trivial queries.
  std::vector<QueryOf<World>> staged_;
  std::vector<std::vector<StateOf<World>>> paths_;
  std::size_t longest_path_ = 0;
};

}  // namespace lockbench::detail
