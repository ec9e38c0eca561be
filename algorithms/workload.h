// What a domain's readers and families hand over: a world with its queries, as a Workload.
#pragma once

#include <map>
#include <string>

#include "algorithms/key.h"
#include "algorithms/scenario.h"
#include "algorithms/verifier.h"
#include "core/digest.h"

namespace lockbench::detail {

// A world, and its queries by number.
template <class World>
struct QuerySource {
  std::shared_ptr<const World> world;
  // Throws std::invalid_argument for one that cannot be drawn.
  std::function<QueryOf<World>(std::uint64_t number)> query{};
  std::uint64_t count = UINT64_MAX;                       // endless for a recipe
  std::span<const std::optional<StatedLength>> stated{};  // kept alive by `query`
  bool all_trivial = false;                               // so no solver need prepare
};

template <class World>
class LoadedWorld final : public LoadedWorkload {
 public:
  LoadedWorld(const Domain& domain, QuerySource<World> source)
      : definition_(*WorldDefinition<World>::in(domain)), source_(std::move(source)) {}

  std::unique_ptr<QueryBatch<World>> empty_batch() const {
    return std::make_unique<QueryBatch<World>>(*source_.world, definition_);
  }

  std::unique_ptr<Instances> take(std::span<const std::uint64_t> numbers) override {
    auto batch = empty_batch();
    batch->queries.reserve(numbers.size());
    for (const std::uint64_t number : numbers) {
      batch->queries.push_back(query(number));
      if (!source_.stated.empty()) batch->lengths.push_back(source_.stated[number]);
    }
    return batch;
  }

  // Of a file: the start of one query with the target of the next, or a lone one turned round.
  std::unique_ptr<Instances> others(std::uint64_t instances, std::uint64_t count) override {
    auto batch = empty_batch();
    for (std::uint64_t i = 0; i < std::min(count, source_.count); ++i) {
      const bool drawn = source_.count == UINT64_MAX;
      const std::uint64_t number =
          drawn ? instances + i : i * std::max<std::uint64_t>(source_.count / count, 1);
      QueryOf<World>& other = batch->queries.emplace_back(query(number));
      if (drawn) continue;
      other.target = query((number + 1) % source_.count).target;
      if (source_.count == 1 && HasBlockedStates<World>) std::swap(other.start, other.target);
    }
    return batch;
  }

  Requirements requirements(const std::string& solver) override {
    return definition_.solver(solver).requirements(*source_.world);
  }

  std::unique_ptr<Runner> runner(const PrepareOptions& options) override {
    const auto [entry, is_new] = preparations_.try_emplace(options.solver);
    // Solvers share these, so the first one that is timed must not pay for them.
    if constexpr (requires { source_.world->prepare_predecessors(); }) {
      if (!options.lazy) source_.world->prepare_predecessors();
    }
    QuerySample<World> sample;
    if (source_.query && source_.count != UINT64_MAX)
      sample = [&](std::uint64_t number) { return query(spread_index(number, source_.count)); };
    if (is_new && !source_.all_trivial)
      entry->second = {definition_.solver(options.solver), source_.world, options, sample};
    return std::make_unique<WorldRunner<World>>(
        *source_.world, entry->second,
        options.paths ? complete(definition_.reference).path_fault : nullptr);
  }

  std::unique_ptr<Verifier> verifier(const Limits& limits) override {
    return std::make_unique<WorldVerifier<World>>(definition_, source_.world, limits);
  }
  std::string format_cost(Cost cost) const override {
    return detail::format_cost(*source_.world, cost);
  }

 private:
  QueryOf<World> query(std::uint64_t number) const {
    try {
      return source_.query(number);
    } catch (const std::invalid_argument& error) {
      throw CannotDraw("instance " + std::to_string(number) + " cannot be drawn: " + error.what());
    }
  }

  const WorldDefinition<World>& definition_;
  QuerySource<World> source_;
  std::map<std::string, Preparation<World>> preparations_;
};

// Gathers the queries of a StreamReader, and hands them over in batches.
template <class World>
class QueryStream {
 public:
  QueryStream(const Domain& domain, const UseBatch& use) : domain_(domain), use_(use) {}

  // Null before begin().
  const World* world() const { return batch_ ? &batch_->world : nullptr; }
  // `queries` is their number on this world, or 0 if that is not known.
  void begin(std::shared_ptr<const World> world, const std::string& file, std::uint64_t queries) {
    flush();
    auto loaded = std::make_unique<LoadedWorld<World>>(domain_, QuerySource<World>{world});
    batch_ = loaded->empty_batch();
    input_.emplace(InputWorld{std::move(loaded), file, queries});
  }
  void add(QueryOf<World> query, const std::optional<StatedLength>& stated = {}) {
    batch_->queries.push_back(std::move(query));
    batch_->lengths.push_back(stated);
  }
  // Call it before waiting for more input, and at the end.
  void flush() {
    if (!batch_ || batch_->queries.empty()) return;
    use_(*input_, *batch_);
    batch_->queries.clear();
    batch_->lengths.clear();
  }

 private:
  const Domain& domain_;
  const UseBatch& use_;
  std::optional<InputWorld> input_;
  std::unique_ptr<QueryBatch<World>> batch_;
};

// `about` has the label and the rough sizes. load(options) gives a QuerySource, and is called only
// when the world is needed.
template <class World>
Workload make_workload(Workload about, std::function<QuerySource<World>(const Options&)> load) {
  about.instance_bytes = std::max<std::uint64_t>(about.instance_bytes, sizeof(QueryOf<World>));
  about.load = [load = std::move(load)](const Domain& domain, const Options& options) {
    return std::make_unique<LoadedWorld<World>>(domain, load(options));
  };
  return about;
}

// The listed queries of a file. `digest` has taken in the world, and tells it from others. With
// `reload`, the workload does not hold the world, but calls that when it is opened.
template <class World>
Workload listed_workload(Workload about, Scenario<World> scenario, Digest digest,
                         std::function<std::shared_ptr<const World>()> reload = {}) {
  for (const auto& query : scenario.queries) {
    for (const auto* state : {&query.start, &query.target}) {
      if constexpr (std::is_integral_v<KeyOf<StateOf<World>>>) {
        digest.add(*state);
      } else {
        digest.add_text(scenario.world->format(*state));
      }
    }
  }
  about.content = digest.text();
  about.available = scenario.queries.size();
  about.spread = true;
  if (!reload) reload = [world = scenario.world] { return world; };
  scenario.world.reset();
  const auto shared = std::make_shared<const Scenario<World>>(std::move(scenario));
  const bool to_all = about.to_all;
  return make_workload<World>(std::move(about), [=](const Options& /*options*/) {
    const auto world = reload();
    const bool all_trivial =
        !to_all && std::ranges::all_of(shared->queries, [&](const auto& query) {
          return trivial_answer(*world, query).has_value();
        });
    return QuerySource<World>{world,
                              [shared](std::uint64_t number) { return shared->queries[number]; },
                              shared->queries.size(), shared->stated, all_trivial};
  });
}

// make(random) draws the world, and gives a Scenario with `draw`. It is called only when the world
// is needed, and only if about.world_bytes are within the memory limit.
template <class World>
Workload drawn_workload(const Workload& about, const Random& random,
                        std::function<Scenario<World>(Random&)> make) {
  return make_workload<World>(about, [=, make = std::move(make)](const Options& options) {
    require_memory("a world of " + about.label.shape, about.world_bytes, options.limits.max_bytes);
    Random for_world = random.branch(0);
    Scenario<World> scenario = make(for_world);
    return QuerySource<World>{scenario.world, [draw = std::move(scenario.draw),
                                               queries = random.branch(1)](std::uint64_t number) {
                                Random its = queries.branch(number);
                                return draw(its);
                              }};
  });
}

}  // namespace lockbench::detail
