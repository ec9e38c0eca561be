// A world with its instances, as the commands and the sweep see it: without its C++ type. A virtual
// call here stands for a whole solve or a whole batch, never for one state.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/options.h"
#include "core/trace.h"

namespace lockbench::detail {

// What a solver knows of a world before it allocates.
struct Requirements {
  std::string refusal{};    // why it declines the world; empty if it does not
  std::uint64_t bytes = 0;  // what it needs whatever the query; queues and hash sets add to it
};

// What a solver spent once on the world.
struct PrepareCost {
  std::uint64_t nanoseconds;
  std::uint64_t bytes;
};

// Of one counted solve.
struct Result {
  Status status = Status::ok;
  Cost cost = kNoPath;         // meaningful only if the status is ok
  std::uint64_t expanded = 0;  // docs/method.md defines the three counters
  std::uint64_t generated = 0;
  std::uint64_t peak_bytes = 0;
  std::vector<std::string> path{};  // start to target, if asked for and there is one
  std::string reason{};             // why the status is not ok
  bool out_of_memory = false;       // that was the limit
  std::string path_fault{};         // what is wrong with the path, if Runner::count() checked one
};

// The length that a file gives for a query.
struct StatedLength {
  double length;     // as printed; negative for no path
  double tolerance;  // its rounding
  std::uint64_t line;
};

struct SavedWorld {
  std::string file{};
  std::map<std::string, std::string> settings{};  // that hold for the file, in place of the cell's
};

// An instance as an external program meets it. It refers to its batch.
struct TextQuery {
  std::string start;
  std::string target;
  std::map<std::string, std::vector<std::string>> lists{};  // such as the blocked states
  std::string file{};                                       // if it has a world of its own
  // Else this, if it is set, writes the world to a file that begins with `stem`.
  std::function<SavedWorld(const std::string& stem)> write_world{};
  double costs_per_length = 1;
  // What is wrong with a path; if nothing is, it sets `cost` to the path's.
  std::function<std::string(std::span<const std::string> states, Cost& cost)> check_path{};
};

// A batch of queries, which only the runners and verifiers of its own workload can look into.
class Instances {
 public:
  virtual ~Instances() = default;
  virtual std::size_t size() const = 0;
  virtual std::optional<StatedLength> stated(std::size_t /*index*/) const { return {}; }
  // As `solve` reads them. Throws std::invalid_argument if that takes several files.
  virtual void print(std::ostream& out) const = 0;
  // The same, of `count` from `first`, in files whose names begin with `stem`.
  virtual void save(std::size_t first, std::size_t count, const std::string& stem) const = 0;
  // Throws Declined.
  virtual TextQuery as_text(std::size_t index) const = 0;
};

// A Searcher (algorithms/solver.h), without its type. Not thread-safe: each thread gets its own.
class Runner {
 public:
  virtual ~Runner() = default;

  // Counts, obeys the limits and can record a path and a trace. Never timed. A limit, or a world
  // that the solver declines, is reported in the result.
  virtual Result solve(const Instances& batch, std::size_t index, const Options& options,
                       Trace* trace) = 0;
  // The same in an empty workspace, so that the peak of memory is this query's own. If the runner
  // was told of `paths`, it finds and checks one, and the timed code gives paths too.
  virtual Result count(const Instances& batch, std::size_t index, const Options& options) = 0;
  // From the start of the batch's first query. It tells `use` of each state that is not blocked.
  virtual Result solve_to_all(const Instances& batch, const Options& options,
                              const std::function<void(const std::string& state, Cost)>& use) = 0;
  // Nothing for a solver that does not prepare.
  virtual std::optional<PrepareCost> prepared() const { return {}; }

  // The timed code, which counts nothing and has no limits: give it only instances that count() has
  // finished. stage() allocates the workspace and copies the instances, in the solver's encoding
  // and in place of the last ones. It gives the bytes that they take.
  virtual std::uint64_t stage(const Instances& batch, std::size_t first, std::size_t count) = 0;
  // Resets, loads and searches each instance; `costs` has a slot for each.
  virtual void solve_staged(std::span<Cost> costs) = 0;
  // After that: what is wrong with the path that it gave for that cost, if anything. For a solver
  // that gives the path alone, this finds the cost.
  virtual std::string check_staged(std::size_t /*index*/, Cost& /*cost*/) { return ""; }
  // Where each instance has its own world, what it took to prepare for those that are staged.
  virtual std::uint64_t staged_prepare_ns() const { return 0; }
  // Only resets and loads.
  virtual void load_staged() = 0;
};

// What a solver answered.
struct Claim {
  const SolverInfo* solver;
  Cost cost;
};

// Finds true answers, outside the timed region. Not thread-safe.
class Verifier {
 public:
  virtual ~Verifier() = default;
  // Nothing if it could not be established within the limits.
  virtual std::optional<Cost> answer(const Instances& batch, std::size_t index,
                                     std::span<const Claim> claims) = 0;
};

class CannotDraw : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// A world in memory, with its numbered instances. It outlives what it makes, and is not
// thread-safe. Solvers go by the full names that Domain::solver() has given.
class LoadedWorkload {
 public:
  virtual ~LoadedWorkload() = default;

  // Throws CannotDraw.
  virtual std::unique_ptr<Instances> take(std::span<const std::uint64_t> numbers) = 0;
  // Up to `count` to warm up on, which are not among the first `instances`.
  virtual std::unique_ptr<Instances> others(std::uint64_t instances, std::uint64_t count) = 0;

  virtual Requirements requirements(const std::string& solver) = 0;
  // The first runner of a solver prepares, and later ones share its tables.
  virtual std::unique_ptr<Runner> runner(const PrepareOptions& options) = 0;
  // It obeys the limits on memory and time; max_expanded binds only the solvers under test.
  virtual std::unique_ptr<Verifier> verifier(const Limits& limits) = 0;

  // As it is printed and stored.
  virtual std::string format_cost(Cost cost) const { return std::to_string(cost); }
};

// With the family, this tells a workload from others, and names it in results.
struct Label {
  std::string shape{};
  std::optional<double> density{};
  std::optional<std::uint64_t> dead_count{};
  std::string settings{};  // what else is not at its default, such as "moves=4 steps=30"

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparisons.
  friend auto operator<=>(const Label&, const Label&) = default;
};

struct Domain;

// Where instances come from: a recipe, or those of one world in a file. It is cheap until opened.
struct Workload {
  Label label{};
  // Of a file: how many instances it has, and a digest of them and their world.
  std::uint64_t available = UINT64_MAX;
  std::string content{};
  // Instances are sampled, and put into batches, across the whole file, which may be sorted.
  bool spread = false;
  // If a file's worlds take turns: where each instance stands among all of the file's.
  std::vector<std::uint64_t> positions{};
  // Its one query has only a start, from which the distances to all states are wanted.
  bool to_all = false;
  // It is one instance with a world of its own, which this file holds. See core/levels.h.
  std::string level_file{};
  // Other files that it has read, such as a scenario's map.
  std::vector<std::string> companions{};
  // For the user, about the file.
  std::vector<std::string> notes{};
  // Rough sizes, the same on every machine.
  std::uint64_t states = 0;  // that a blind search may visit
  std::uint64_t world_bytes = 0;
  std::uint64_t instance_bytes = 0;
  // Where searches are long, batches of one let unfinished solvers be compared on what they solved.
  std::uint64_t largest_batch = 10;
  // How many instances `solve` and `generate` draw at a time.
  std::uint64_t largest_draw = 1 << 20;

  // Set by the functions of algorithms/workload.h, and by the domain.
  std::function<std::unique_ptr<LoadedWorkload>(const Domain&, const Options&)> load{};
  const Domain* domain = nullptr;

  // Draws or takes up the world. Thread-safe; throws LimitReached.
  std::unique_ptr<LoadedWorkload> open(const Options& options) const {
    return load(*domain, options);
  }
};

}  // namespace lockbench::detail
