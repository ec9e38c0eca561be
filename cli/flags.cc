#include "cli/flags.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "core/line_reader.h"
#include "core/text.h"

namespace lockbench::detail {

namespace {

void refuse_if_convertible(const std::string& path) {
  for (const char* const ending : {".png", ".pgm", ".pbm", ".bmp", ".yaml", ".npy", ".graphml"}) {
    // Instances may be written in YAML too.
    const bool yaml = ending == std::string_view(".yaml");
    if (!has_ending(path, ending) ||
        (yaml && LineReader(path).head(1 << 12).find("free_thresh") == std::string_view::npos))
      continue;
    throw std::invalid_argument(
        path + ": turn it into a map or an edge list first, with `lockbench convert`");
  }
}

}  // namespace

Flag domain_flag() {
  return {"--domain", "NAME",
          absl::StrJoin(domain_names(), ", ") +
              " (default: by the file's ending, or else the first of these)"};
}

std::vector<Flag> flags_of_domains() {
  std::vector<Flag> flags;
  for (const std::string& name : domain_names()) {
    for (Flag flag : find_domain(name).flags) {
      flag.help = name + ": " + flag.help;
      const auto known = std::ranges::find(flags, flag.name, &Flag::name);
      if (known == flags.end()) {
        flags.push_back(flag);
      } else {
        known->help += ". " + flag.help;
      }
    }
  }
  return flags;
}

const Domain& read_domain(const Arguments& arguments) {
  for (const std::string& path : arguments.operands) refuse_if_convertible(path);
  const auto name = arguments.text("--domain");
  const Domain& domain =
      name ? find_domain(*name)
           : domain_of_file(arguments.operands.empty() ? "" : arguments.operands[0]);
  for (const std::string& path : arguments.operands) {
    if (name || &domain_of_file(path) == &domain) continue;
    throw std::invalid_argument(quote(path) + " is of another domain than the first file");
  }
  for (const Flag& flag : flags_of_domains()) {
    if (!arguments.has(flag.name) || std::ranges::count(domain.flags, flag.name, &Flag::name) > 0)
      continue;
    throw std::invalid_argument("the domain " + domain.name + " takes no " + flag.name +
                                "; see --domain");
  }
  return domain;
}

std::vector<SolverInfo> read_solvers(const Arguments& arguments, const Domain& domain,
                                     LoadedWorkload* world) {
  const auto needs = [&](const std::string& name) {
    if (world == nullptr) return Requirements();
    domain.load(std::array{domain.solver(name)}, /*timed=*/false);
    return world->requirements(name);
  };
  std::vector<SolverInfo> solvers;
  for (const std::string& name :
       arguments.has("--solver") ? arguments.texts("--solver") : std::vector<std::string>{"auto"}) {
    solvers.push_back(domain.solver(domain.resolve(name, needs)));
    static std::set<std::string> explained;
    if (world != nullptr && solvers.back().name != name && arguments.has("--solver") &&
        explained.insert(solvers.back().name).second) {
      std::cerr << "lockbench: " + name + " is " + solvers.back().name + '\n';
    }
  }
  domain.load(solvers, /*timed=*/false);
  return solvers;
}

std::vector<Flag> input_flags() {
  return join_flags(
      {{domain_flag(),
        {"--start", "STATE",
         "Where the query starts. Without --target, solve gives the distance to everywhere on a "
         "map or a graph",
         false, true},
        {"--target", "STATE", "Where the query ends; this takes the place of a file of queries",
         false, true}},
       recipe_flags(),
       {{"--count", "N", "How many instances to generate (default: 1)"}},
       flags_of_domains()});
}

}  // namespace lockbench::detail
