#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cmath>
#include <iostream>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "cli/commands.h"
#include "cli/flags.h"
#include "core/progress.h"
#include "core/workers.h"

namespace lockbench::detail {
namespace {

struct AnswerStyle {
  bool json;
  bool path;
  std::string cost_key;
  std::size_t name_width;  // 0 for a lone solver, which is not named
};

// In quotes, if it would not be one word without.
std::string as_word(const std::string& state) {
  const auto needs_quotes = [](unsigned char byte) { return byte <= ' ' || byte == '"'; };
  return state.empty() || std::ranges::any_of(state, needs_quotes) ? json_string(state) : state;
}

// Appends each state after `before` and with `after` behind it, or by in_full() if it has a byte
// that may need quoting. A path is most of what is printed, so plain states are copied in place.
void append_states(std::string& line, const std::vector<std::string>& states,
                   std::string_view before, std::string_view after,
                   std::string (*in_full)(const std::string&)) {
  std::size_t size = line.size();
  for (const std::string& state : states) {
    const std::size_t most = size + before.size() + state.size() + after.size();
    if (line.size() < most) line.resize(2 * most);
    char* out = line.data() + size;
    bool plain = !state.empty();
    for (const char byte : before) *out++ = byte;
    for (const char byte : state) {
      plain &= byte > '"' && byte < 127 && byte != '\\';
      *out++ = byte;
    }
    for (const char byte : after) *out++ = byte;
    if (!plain) line.replace(size + 1, line.npos, in_full(state));
    size = plain ? most : line.size();
  }
  line.resize(size);
}

// `cost` is as the domain prints it.
std::string as_text(const AnswerStyle& style, const SolverInfo& solver, const Result& result,
                    const std::string& cost) {
  std::string line = result.status == Status::ok ? cost : "limit";
  if (style.name_width > 0) {
    line = fmt::format("{:<{}}  {}", solver.name, style.name_width, line);
    if (solver.counted)
      line += fmt::format("  expanded {}  generated {}", result.expanded, result.generated);
  }
  append_states(line, result.path, " ", "", as_word);
  return line;
}

std::string as_json(const AnswerStyle& style, const SolverInfo& solver, const Result& result,
                    const std::string& cost) {
  const bool ok = result.status == Status::ok;
  const auto counter = [&](std::uint64_t count) {
    return solver.counted ? std::to_string(count) : "null";
  };
  std::string line = fmt::format(
      R"({{{}"status":"{}","{}":{},"expanded":{},"generated":{},"peak_bytes":{},"exact":{})",
      style.name_width > 0 ? R"("solver":)" + json_string(solver.name) + ',' : "",
      ok                               ? "ok"
      : result.status == Status::limit ? "limit"
                                       : "unsupported",
      style.cost_key, ok ? cost : "null", counter(result.expanded), counter(result.generated),
      counter(result.peak_bytes), solver.exact);
  if (!style.path) return line + '}';
  line += R"(,"path":)";
  const std::size_t first_comma = line.size();
  append_states(line, result.path, ",\"", "\"",
                [](const std::string& state) { return json_string(state); });
  return line.replace(first_comma, 1, "[") + "]}";
}

// Compares answers with the lengths that files state.
class StatedLengths {
 public:
  // `cost` is as it is printed, and `tolerance` is its solver's.
  void add(const std::string& file, const std::optional<StatedLength>& stated,
           const std::string& cost, double tolerance);
  // Notes on standard error those that differ; true if none does.
  bool report(bool asked) const;

 private:
  std::uint64_t compared_ = 0;
  std::uint64_t differing_ = 0;
  std::vector<std::string> first_few_;
};

void StatedLengths::add(const std::string& file, const std::optional<StatedLength>& stated,
                        const std::string& cost, double tolerance) {
  constexpr std::size_t kFew = 5;
  if (!stated) return;
  ++compared_;
  double answer = 0;
  std::from_chars(cost.data(), cost.data() + cost.size(), answer);
  const bool no_path = answer < 0 || stated->length < 0;
  if (no_path ? answer < 0 && stated->length < 0
              : std::abs(answer - stated->length) <= stated->tolerance + tolerance * answer)
    return;
  if (++differing_ > kFew) return;
  first_few_.push_back(fmt::format("  {}:{}: states {}, and the answer is {}\n", file, stated->line,
                                   stated->length < 0 ? "no path" : fmt::to_string(stated->length),
                                   cost));
}

bool StatedLengths::report(bool asked) const {
  if (differing_ > 0) {
    std::cerr << fmt::format("lockbench: {} of {} stated lengths differ from the answers\n",
                             differing_, compared_);
    for (const std::string& line : first_few_) std::cerr << line;
  } else if (asked && compared_ == 0) {
    std::cerr << "lockbench: the input states no length, so --check had nothing to compare\n";
  }
  return differing_ == 0;
}

// Answers batches, on several threads where there are several queries, and prints in their order.
class Answerer {
 public:
  Answerer(const Arguments& arguments, const Domain& domain, const Options& options)
      : arguments_(arguments),
        domain_(domain),
        solvers_(read_solvers(arguments, domain)),
        options_(options),
        shares_memory_(!arguments.has("--max-memory")),
        style_{arguments.has("--json"), options.path, domain.cost_name, 0},
        workers_(options.threads) {}

  void answer(InputWorld& world, const Instances& batch) {
    LoadedWorkload& loaded = *world.loaded;
    if (world.runners.empty()) solvers_ = read_solvers(arguments_, domain_, &loaded);
    if (world.to_all) return answer_to_all(world, batch);
    for (const SolverInfo& solver : solvers_)
      style_.name_width =
          solvers_.size() == 1 ? 0 : std::max(style_.name_width, solver.name.size());
    const std::size_t threads = std::min<std::size_t>(options_.threads, batch.size());
    auto& runners = world.runners;  // by thread, then by solver
    while (runners.size() < threads * solvers_.size())
      runners.push_back(new_runner(world, runners.size()));

    std::atomic<std::size_t> next = 0;
    std::mutex printing;
    std::map<std::size_t, std::vector<Result>> waiting;
    std::size_t printed = 0;
    workers_.share(threads, 1, [&](std::uint64_t thread, std::uint64_t /*end*/) {
      for (std::size_t index = 0; (index = next++) < batch.size();) {
        std::vector<Result> results(solvers_.size());
        for (std::size_t i = 0; i < results.size(); ++i) {
          results[i] = solve_shared(world, thread * results.size() + i, batch, index, threads);
        }
        const std::lock_guard lock(printing);
        waiting[index] = std::move(results);
        for (; !waiting.empty() && waiting.begin()->first == printed; waiting.erase(printed++)) {
          print(loaded, waiting.begin()->second, world.file, batch.stated(printed));
        }
      }
    });
    // So that a program can ask and read in turns.
    std::cout.flush();
  }

  ExitStatus finish(bool check) const {
    const bool as_stated = stated_.report(check);
    if (disagreed_ || (check && !as_stated)) return check_failed;
    return stopped_ ? stopped_at_limit : done;
  }

 private:
  void answer_to_all(InputWorld& world, const Instances& batch) {
    if (options_.path || solvers_.size() > 1)
      throw std::invalid_argument("--path, and a second --solver, need --target");
    const auto print_one = [&](const std::string& state, Cost cost) {
      const std::string text = world.loaded->format_cost(cost);
      if (style_.json) {
        std::cout << fmt::format("{{\"target\":{},\"{}\":{}}}\n", json_string(state),
                                 style_.cost_key, text);
      } else {
        std::cout << as_word(state) << ' ' << text << '\n';
      }
    };
    const Result result = new_runner(world, 0)->solve_to_all(batch, options_, print_one);
    if (result.status != Status::ok) throw LimitReached(result.reason);
  }

  std::unique_ptr<Runner> new_runner(InputWorld& world, std::size_t slot) const {
    return world.loaded->runner({.solver = solvers_[slot % solvers_.size()].name,
                                 .queries = world.queries,
                                 .paths = options_.path,
                                 .threads = options_.threads,
                                 .limits = options_.limits,
                                 .lazy = true,
                                 .cache = true});
  }

  // While `threads` search, each may use the prepared tables and its share of the other memory. A
  // query that needs more waits for the others to pause, and gets it all.
  Result solve_shared(InputWorld& world, std::size_t slot, const Instances& batch,
                      std::size_t index, std::size_t threads) {
    const auto solve = [&](const Options& options) {
      Runner& runner = *world.runners[slot];
      // Only JSON shows the peak of memory.
      return style_.json ? runner.count(batch, index, options)
                         : runner.solve(batch, index, options, nullptr);
    };
    if (threads == 1 || !shares_memory_) return solve(options_);
    {
      std::unique_lock queue(waiting_to_search_);
      const std::shared_lock with_others(searching_);
      queue.unlock();
      const std::uint64_t tables = world.runners[slot]->prepared().value_or(PrepareCost{}).bytes;
      Options share = options_;
      share.limits.max_bytes = tables + (options_.limits.max_bytes - tables) / threads;
      if (Result result = solve(share); !result.out_of_memory) return result;
    }
    const std::lock_guard queue(waiting_to_search_);
    const std::lock_guard alone(searching_);
    // New runners hold no workspace.
    for (std::size_t i = 0; i < world.runners.size(); ++i) world.runners[i] = new_runner(world, i);
    Result result = solve(options_);
    world.runners[slot] = new_runner(world, slot);
    return result;
  }

  void print(const LoadedWorkload& loaded, const std::vector<Result>& results,
             const std::string& file, const std::optional<StatedLength>& stated) {
    constexpr double kSecondsBetweenFlushes = 0.05;
    std::optional<std::size_t> agreed;  // the last exact solver that answered
    if (++number_ > 1 && results.size() > 1 && !style_.json) std::cout << '\n';
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Result& result = results[i];
      if (number_ == 1 && !solvers_[i].exact) {
        std::cerr << "lockbench: " << solvers_[i].name
                  << " is inexact: it may give too high a cost\n";
      }
      const std::string cost = loaded.format_cost(result.cost);
      std::cout << (style_.json ? as_json : as_text)(style_, solvers_[i], result, cost) << '\n';
      if (result.status != Status::ok) {
        stopped_ = true;
        complain(result.reason);
        continue;
      }
      if (i == 0) stated_.add(file, stated, cost, solvers_[i].tolerance);
      if (!solvers_[i].exact) continue;
      if (agreed && !solvers_[i].accepts(result.cost, results[*agreed].cost) &&
          !solvers_[*agreed].accepts(results[*agreed].cost, result.cost)) {
        disagreed_ = true;
        complain("exact solvers disagree");
      }
      agreed = i;
    }
    if (since_flush_.seconds() < kSecondsBetweenFlushes) return;
    std::cout.flush();
    since_flush_ = {};
  }

  void complain(const std::string& cause) const {
    std::cerr << "lockbench: instance " << number_ << ": " << cause << '\n';
  }

  const Arguments& arguments_;
  const Domain& domain_;
  std::vector<SolverInfo> solvers_;
  Options options_;
  bool shares_memory_;  // the default limit is the whole process's
  AnswerStyle style_;
  Workers workers_;
  std::shared_mutex searching_;
  std::mutex
      waiting_to_search_;  // so that the others cannot keep one that needs to be alone waiting
  StatedLengths stated_;
  Stopwatch since_flush_;
  std::uint64_t number_ = 0;
  bool stopped_ = false;
  bool disagreed_ = false;
};

ExitStatus run_solve(const Arguments& arguments) {
  const Domain& domain = read_domain(arguments);
  const Options options{.limits = read_limits(arguments),
                        .path = arguments.has("--path"),
                        .threads = read_threads(arguments, 1)};
  Answerer answerer(arguments, domain, options);
  domain.for_each_batch(arguments, options, [&](InputWorld& world, const Instances& batch) {
    answerer.answer(world, batch);
  });
  return answerer.finish(arguments.has("--check"));
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Print the least cost for each instance, or -1",
      {"[FILE...]", "Instances in any common form (default: standard input)", 0, Operands::kAny},
      join_flags(
          {{{"--solver", "NAME",
             "A name from `lockbench list`, or bfs, astar, dijkstra. Repeat it to compare "
             "solvers (default: auto)",
             true},
            {"--path", "", "Print the states from start to target too"},
            {"--json", "", "Print an object for each instance, with its counters"},
            {"--check", "", "Exit with 1 if a length that the file states is not the answer"},
            {"--threads", "N",
             "Share the preparation, the queries or one large search among N threads (default: "
             "1)"}},
           input_flags(),
           limit_flags()}),
      run_solve};
}

}  // namespace lockbench::detail
