// A domain as the commands and the sweep see it, and the registry of domains. A DomainBuilder
// (algorithms/domain_builder.h) fills one in.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <typeindex>

#include "core/command.h"
#include "core/part_info.h"
#include "core/random.h"
#include "core/workload.h"

namespace lockbench::detail {

// A kind of instance that is drawn from a seed.
struct Family {
  std::string name;
  std::string help;                // what it guarantees, and the shapes that it can draw
  std::vector<std::string> takes;  // the flags that only some families take, such as "--density"
  // Reads --shape and the domain's flags, and is quick. All that is drawn follows from `random`.
  // Throws std::invalid_argument for a recipe that cannot be met.
  std::function<Workload(const Arguments& arguments, const Random& random)> plan;
};

// A batch of distinct instances, and the solvers that `bench` runs on it.
struct Benchmark {
  std::string name;  // family/shape, and any parameters; it follows the solver's name
  Arguments recipe;
  int instances;
  std::string solvers;  // as for --solvers
  int threads = 1;
  // Those of them that `--benchmark_filter=astar` runs, beside any with a user's own part.
  std::string tour = ".";
};

// One world of the input, while its batches are handed over.
struct InputWorld {
  std::unique_ptr<LoadedWorkload> loaded;
  std::string file{};         // empty for a recipe
  std::uint64_t queries = 1;  // in all its batches; 0 if that is not known
  bool to_all = false;        // see Workload
  // For the caller to keep from batch to batch; they end before the workload does.
  std::vector<std::unique_ptr<Runner>> runners{};
};

using UseBatch = std::function<void(InputWorld& world, const Instances& batch)>;

// The workloads of a file, in its order; "-" is standard input, and "" stands for --start and
// --target alone. Throws std::invalid_argument, as "FILE:LINE: cause". Only a sweep gives --seed,
// for a file whose queries must be drawn.
using Reader = std::function<std::vector<Workload>(
    const std::string& path, const Arguments& arguments, const Options& options)>;

// Hands over each instance of a file as it arrives. Gives false, having read nothing, to leave this
// input to the Reader.
using StreamReader =
    std::function<bool(const Domain& domain, const std::string& path, const Arguments& arguments,
                       const Options& options, const UseBatch& use)>;

// Prints its notes, and hands over its first `count` instances. `file` is empty for a recipe.
void use_workload(const Workload& workload, std::uint64_t count, std::uint64_t batch_size,
                  const Options& options, const std::string& file, const UseBatch& use);

// What --shape may describe beside a recipe.
enum class ShapeOf { recipes_only, typed_query, any_input };

// A C++ type of world. Most domains have one; tiles has a second, with wider states.
struct WorldType {
  std::type_index id;
  std::shared_ptr<void> definition;  // its WorldDefinition
  // To compile solvers on demand: its name from the global namespace, and the file that has it.
  std::string name{};
  std::string source{};
};

struct Domain {
  std::string name;
  std::string help;
  std::string cost_name = "cost";  // in `solve --json`
  // Beyond --family, --shape, --seed, --count, --start and --target. A study spells --max-weight
  // as max_weight, and takes a list of values for a flag that a family `takes`.
  std::vector<Flag> flags{};
  std::vector<Command> commands{};

  std::vector<Family> families{};  // the first is a recipe's default
  std::string swept_family{};      // a sweep's default, if it is another
  // Throws std::invalid_argument for a --shape that means nothing, whatever the family.
  std::function<void(const std::string&)> check_shape = [](const std::string& /*shape*/) {};
  ShapeOf shape_of = ShapeOf::recipes_only;

  std::vector<std::string> endings{};  // of the files that are its own without --domain
  // Of the files that belong together under one name, of which `generate` leaves none stale.
  std::vector<std::string> saved_endings{};
  // Whether a file whose ending no domain has is its own too, as by a header. It must not throw.
  std::function<bool(const std::string& path)> recognises{};
  Reader reader{};
  StreamReader stream_reader{};  // for all commands but the sweep

  std::vector<WorldType> worlds{};
  std::deque<SolverInfo> solvers{};     // those that are built in
  std::set<std::string> own_solvers{};  // those of them that a user has added to the domain
  // Such as "astar". Of its full names, the first is meant that does not decline the world,
  // and needs no huge array.
  std::map<std::string, std::vector<std::string>> short_names{};
  std::string swept_solvers = ".";  // a sweep's default, as for --solvers
  std::vector<Benchmark> benchmarks{};
  std::function<std::vector<PartInfo>()> parts = [] { return std::vector<PartInfo>(); };
  // Of a solver of four parts. Throws std::invalid_argument with the reason if they make none.
  std::function<SolverInfo(const Domain&, const std::string& name)> describe{};
  // Compiles such solvers side by side, and adds them to each type of world; nothing happens a
  // second time. Those that will be timed need the build's own compiler.
  std::function<void(const Domain&, const std::set<std::string>& names, bool timed)> compile{};

  // These throw std::invalid_argument, suggesting the nearest name. A solver's may be short.
  const SolverInfo& built_in_solver(const std::string& name) const;
  SolverInfo solver(const std::string& name) const;
  // Compiles those of these solvers that are not built in. Call it before they prepare.
  void load(std::span<const SolverInfo> wanted, bool timed) const;
  // The full name, in a world where needs(full name) gives each solver's requirements.
  std::string resolve(const std::string& name,
                      const std::function<Requirements(const std::string&)>& needs) const;
  const Family& family(const std::string& name) const;
  // The solvers of these names, joined by commas, in which an option may have several values, as
  // arity=2|4; else the built-in ones in whose name the regular expression is found. Throws
  // std::invalid_argument if it is bad or selects nothing.
  std::vector<SolverInfo> select(const std::string& pattern) const;

  // Whether only some families take the flag.
  bool is_family_flag(const std::string& flag) const;
  // Whether the arguments ask for drawn instances.
  bool is_recipe(const Arguments& arguments) const;
  // Of --family, --seed and the rest. Throws std::invalid_argument.
  Workload workload_of_recipe(const Arguments& arguments) const;
  // See Reader.
  std::vector<Workload> read(const std::string& path, const Arguments& arguments,
                             const Options& options) const;
  // The instances that the arguments name: by files, a recipe or --target, else on standard input.
  void for_each_batch(const Arguments& arguments, const Options& options,
                      const UseBatch& use) const;
};

// A user's domains register before main(), and ours after them. One of the user's takes the place
// of ours of that name. `describe` is called when the domain is first needed.
enum class Owner { lockbench, user };
void register_domain(Owner owner, const std::string& name, std::function<Domain()> describe);

// Of letters, digits, - and _, as the names of a user's domains, solvers and heuristics are.
bool is_plain_name(const std::string& name);

// Each main() calls it first. cli/domains.cc has the list.
void register_our_domains();

// Adds to a domain, such as the solvers with a user's part. Call it before main().
void register_extension(const std::string& domain, std::function<void(Domain&)> extend);
void apply_extensions(Domain& domain);

// Ours in their order, and then the user's. The first is the default.
std::vector<std::string> domain_names();
// Throws std::invalid_argument, suggesting the nearest name.
const Domain& find_domain(std::string_view name);
// By the file's ending, else by its content, else the default.
const Domain& domain_of_file(std::string_view path);
// The files of a folder or a glob, in order; any other path stands for itself. If some are a
// domain's by their ending or content, only those. Throws std::invalid_argument if there are none.
std::vector<std::string> input_files(const std::string& path);

}  // namespace lockbench::detail
