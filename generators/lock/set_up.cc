// From a recipe's flags to its workload.
#include "generators/lock/set_up.h"

#include <fmt/format.h>

#include "core/text.h"
#include "domains/lock/code_bitmap.h"
#include "generators/lock/generator.h"

namespace lockbench::detail {
namespace {

Recipe read_recipe(const Arguments& arguments) {
  Recipe recipe;
  if (const auto text = arguments.text("--family")) recipe.family = *text;
  if (const auto text = arguments.text("--shape")) recipe.shape = Shape::parse(*text);
  if (const auto text = arguments.text("--seed")) recipe.seed = parse_count("--seed", *text);
  if (const auto text = arguments.text("--density")) {
    recipe.density = parse_number("--density", *text, 0, 1);
  }
  if (const auto text = arguments.text("--dead-count")) {
    recipe.dead_count = parse_count("--dead-count", *text);
  }
  return recipe;
}

// Up to here a trial draw takes a moment, and shows whether draw after draw would fail.
constexpr double kMostTrialDeadends = 1e6;
constexpr std::uint64_t kMostTrialDrawBytes = 32 << 20;

std::uint64_t instance_bytes(const Recipe& recipe) {
  const auto codes = static_cast<double>(recipe.shape.codes());
  double deadends = recipe.density ? *recipe.density * codes : recipe.dead_count.value_or(0);
  try {
    if (deadends <= kMostTrialDeadends)
      return Lock::blocked_bytes(Generator(recipe, {kMostTrialDrawBytes}).draw(0));
  } catch (const LimitReached&) {
    if (deadends == 0) deadends = codes;  // A family without an amount may kill nearly all.
  }
  return deadends <= kMaxListedDeadends ? static_cast<std::uint64_t>(deadends) * sizeof(Code)
                                        : CodeBitmap::bytes_needed(recipe.shape);
}

// A Generator derives its own random streams from the seed, and stored instances depend on them.
Workload plan_recipe(const Arguments& arguments, const Random& /*random*/) {
  const Recipe recipe = Generator(read_recipe(arguments)).recipe();
  return drawn_locks(
      {.label = {recipe.shape.name(), recipe.density, recipe.dead_count},
       .states = recipe.shape.codes(),
       .instance_bytes = instance_bytes(recipe)},
      recipe.shape,
      [recipe, bitmap = arguments.has(kPreferBitmap)](const Options& options) -> DrawLock {
        const Generator generator(recipe, {options.limits.max_bytes, options.threads, bitmap});
        return [generator](std::uint64_t number) { return generator.draw(number); };
      });
}

// Enough that a branch predictor cannot learn a batch; fewer where each search is long.
constexpr int kShortSearches = 1000;
constexpr int kMixedSearches = 250;  // short from both ends, long from one
constexpr int kLongSearches = 50;
constexpr int kMillionCodeSearches = 10;
constexpr int kLargeSearches = 3;

Benchmark micro(const Recipe& recipe, int instances, const std::string& solvers = ".",
                int threads = 1) {
  Benchmark workload{recipe.family + '/' + recipe.shape.name(),
                     {.flags = {{"--family", recipe.family}, {"--shape", recipe.shape.name()}}},
                     instances,
                     solvers,
                     threads,
                     ""};
  if (recipe.density) {
    workload.name += fmt::format("/density:{}", *recipe.density);
    workload.recipe.set("--density", fmt::to_string(*recipe.density));
  }
  if (recipe.dead_count) {
    workload.name += fmt::format("/dead_count:{}", *recipe.dead_count);
    workload.recipe.set("--dead-count", fmt::to_string(*recipe.dead_count));
  }
  if (threads > 1) workload.name += fmt::format("/threads:{}", threads);
  return workload;
}

// The comparison that the project began with.
Benchmark on_tour(Benchmark workload) {
  workload.tour = "^astar/rank/(bitset|flat_hash_set)/(heap|bucket)$";
  return workload;
}

std::vector<Benchmark> benchmarks() {
  std::vector<Benchmark> workloads = {
      on_tour(micro({.family = "judge"}, kShortSearches)),
      micro({.family = "clustered"}, kShortSearches),
      micro({.family = "uniform", .density = 0.3}, kShortSearches),
      on_tour(micro({.family = "sealed-target"}, kMixedSearches)),
      on_tour(micro({.family = "walls"}, kLongSearches)),
      on_tour(micro({.family = "maze"}, kLongSearches)),
      micro(
          {.shape = {16, 10}, .dead_count = 500}, kShortSearches,
          "^auto$|^astar/.*/(flat_hash_set|unordered_flat_set|unordered_set|probing_set)/bucket")};
  for (const Shape& shape : {Shape(6, 10), Shape(3, 100), Shape(2, 1000)}) {
    for (const char* family : {"uniform", "sealed-target", "walls", "maze"}) {
      workloads.push_back(micro({.family = family, .shape = shape}, kMillionCodeSearches,
                                "^(auto|bitboard|(bi)?bfs/rank/bitset/ring)$"));
    }
  }
  for (const int wheels : {8, 9}) {
    for (const int threads : {1, 2}) {
      workloads.push_back(micro({.shape = {wheels, 10}, .density = 0.5}, kLargeSearches,
                                "^(auto|bitboard)$", threads));
    }
  }
  return workloads;
}

}  // namespace

void add_lock_families(DomainBuilder<Lock>& domain) {
  domain.flag({"--density", "D", "The dead share, 0 to 1 (default: 0.05)"});
  domain.flag({"--dead-count", "N", "The number of deadends, in place of a density"});
  const std::vector<std::string> amounts = {"--density", "--dead-count"};
  for (const LockFamily& family : families()) {
    domain.family({std::string(family.name), std::string(family.help),
                   family.takes_amount ? amounts : std::vector<std::string>(), plan_recipe});
  }
  domain.settings().swept_family = "judge";
  for (Benchmark& one : benchmarks()) domain.benchmark(std::move(one));
}

}  // namespace lockbench::detail
