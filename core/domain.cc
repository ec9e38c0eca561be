#include "core/domain.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <mutex>
#include <numeric>
#include <regex>

#include "core/line_reader.h"
#include "core/text.h"

namespace lockbench::detail {
namespace {

struct Registration {
  Owner owner;
  std::string name;
  std::function<Domain()> describe;
  std::unique_ptr<Domain> domain{};
};

std::vector<Registration>& registrations() {
  static std::vector<Registration> all;
  return all;
}

std::multimap<std::string, std::function<void(Domain&)>>& extensions() {
  static std::multimap<std::string, std::function<void(Domain&)>> all;
  return all;
}

bool names_four_parts(const std::string& name, const std::vector<PartInfo>& parts) {
  const std::vector<std::string> names = absl::StrSplit(name, '/');
  return names.size() == 4 && std::ranges::all_of(names, [&](const std::string& one) {
           return std::ranges::count(parts, one, &PartInfo::name) > 0;
         });
}

// "a:n=1|2/b" gives "a:n=1/b" and "a:n=2/b".
std::vector<std::string> with_each_value(const std::string& name) {
  constexpr std::size_t kMostNames = 100;
  const std::size_t bar = name.find('|');
  if (bar == name.npos || name.rfind('=', bar) == name.npos) return {name};
  const std::size_t begin = name.rfind('=', bar) + 1;
  const std::size_t end = std::min(name.find_first_of("/:", bar), name.size());
  std::vector<std::string> names;
  const std::vector<std::string> values = absl::StrSplit(name.substr(begin, end - begin), '|');
  for (const std::string& value : values) {
    for (const std::string& one : with_each_value(name.substr(0, begin) + value + name.substr(end)))
      names.push_back(one);
    if (names.size() > kMostNames)
      throw std::invalid_argument(quote(name) + " stands for more than 100 solvers");
  }
  return names;
}

// Null if none has it.
const Domain* domain_that_has(const std::string& path) {
  for (const std::string& name : domain_names()) {
    for (const std::string& ending : find_domain(name).endings) {
      if (has_ending(path, ending)) return &find_domain(name);
    }
  }
  for (const std::string& name : domain_names()) {
    const Domain& domain = find_domain(name);
    if (domain.recognises && domain.recognises(path)) return &domain;
  }
  return nullptr;
}

std::regex expression_of(const std::string& pattern) {
  constexpr std::size_t kLongestPattern = 4000;  // std::regex recurses on its pattern
  try {
    if (pattern.size() > kLongestPattern) throw std::regex_error(std::regex_constants::error_space);
    return std::regex(pattern);
  } catch (const std::regex_error& error) {
    throw std::invalid_argument(
        fmt::format("bad regular expression {} for solvers: {}", quote(pattern), error.what()));
  }
}

const std::string& full_name(const Domain& domain, const std::string& name) {
  const auto entry = domain.short_names.find(name);
  return entry == domain.short_names.end() ? name : entry->second.front();
}

bool has_typed_query(const Arguments& arguments) {
  return arguments.has("--start") || arguments.has("--target");
}

void use_batch(InputWorld& world, std::uint64_t first, std::uint64_t count, const UseBatch& use) {
  std::vector<std::uint64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  use(world, *world.loaded->take(numbers));
}

// In the order of the file. A world stays open, with what its solvers have prepared, until its last
// instance, or until the open ones fill half of the memory.
void use_in_turns(const std::vector<Workload>& workloads, const Options& options,
                  const std::string& file, const UseBatch& use) {
  constexpr std::uint64_t kWorkspaceBytesPerState = 16;
  std::vector<std::size_t> owners;
  for (std::size_t owner = 0; owner < workloads.size(); ++owner) {
    for (const std::uint64_t position : workloads[owner].positions) {
      owners.resize(std::max<std::size_t>(owners.size(), position + 1));
      owners[position] = owner;
    }
  }
  std::vector<std::uint64_t> used(workloads.size());
  std::map<std::size_t, InputWorld> open;
  for (std::size_t begin = 0, end = 0; begin < owners.size(); begin = end) {
    const std::size_t owner = owners[begin];
    while (end < owners.size() && owners[end] == owner) ++end;
    const Workload& workload = workloads[owner];
    if (!open.contains(owner)) {
      std::uint64_t bytes = 0;
      for (const auto& [other, world] : open) {
        bytes += workloads[other].world_bytes;
        for (const auto& runner : world.runners) {
          bytes += kWorkspaceBytesPerState * workloads[other].states +
                   runner->prepared().value_or(PrepareCost{}).bytes;
        }
      }
      // A world that may be closed at any time is prepared for this turn alone.
      const bool full = bytes > options.limits.max_bytes / 2;
      if (full) open.erase(std::prev(open.end()));
      open.emplace(owner, InputWorld{workload.open(options), file,
                                     full ? end - begin : workload.available - used[owner]});
    }
    use_batch(open.at(owner), used[owner], end - begin, use);
    if ((used[owner] += end - begin) == workload.available) open.erase(owner);
  }
}

}  // namespace

void use_workload(const Workload& workload, std::uint64_t count, std::uint64_t batch_size,
                  const Options& options, const std::string& file, const UseBatch& use) {
  for (const std::string& note : workload.notes) std::cerr << "lockbench: " + note + '\n';
  InputWorld world{workload.open(options), file, count, workload.to_all};
  for (std::uint64_t first = 0; first < count; first += batch_size)
    use_batch(world, first, std::min(batch_size, count - first), use);
}

const SolverInfo& Domain::built_in_solver(const std::string& name) const {
  const auto found = std::ranges::find(solvers, full_name(*this, name), &SolverInfo::name);
  if (found != solvers.end()) return *found;
  if (std::ranges::count(full_name(*this, name), '/') == 3) {
    throw std::invalid_argument("the solver " + quote(full_name(*this, name)) +
                                " is not built in; `lockbench list` shows those that are");
  }
  if (short_names.contains(name.substr(0, name.find(':')))) {
    throw std::invalid_argument(quote(name) + ": an option needs the solver's four parts, as in " +
                                "astar:w=1.5/STATE/probing_map/heap; see `lockbench list --parts`");
  }
  std::vector<std::string> known;
  for (const SolverInfo& info : solvers) known.push_back(info.name);
  for (const auto& entry : short_names) known.push_back(entry.first);
  throw std::invalid_argument(unknown_name("solver", name, known));
}

SolverInfo Domain::solver(const std::string& name) const {
  const std::string& full = full_name(*this, name);
  const bool built_in = std::ranges::count(solvers, full, &SolverInfo::name) > 0;
  if (!built_in && std::ranges::count(full, '/') == 3) return describe(*this, full);
  return built_in_solver(name);
}

void Domain::load(std::span<const SolverInfo> wanted, bool timed) const {
  std::set<std::string> names;
  for (const SolverInfo& one : wanted) {
    if (std::ranges::count(solvers, one.name, &SolverInfo::name) == 0) names.insert(one.name);
  }
  if (!names.empty()) compile(*this, names, timed);
}

std::string Domain::resolve(const std::string& name,
                            const std::function<Requirements(const std::string&)>& needs) const {
  constexpr std::uint64_t kModestBytes = 256 << 20;
  const auto entry = short_names.find(name);
  if (entry == short_names.end()) return name;
  if (entry->second.size() == 1) return entry->second[0];
  return std::ranges::min(entry->second, {}, [&](const std::string& full) {
    const Requirements its = needs(full);
    return std::pair(!its.refusal.empty(), std::max(its.bytes, kModestBytes));
  });
}

std::vector<SolverInfo> Domain::select(const std::string& pattern) const {
  if (std::ranges::count(solvers, pattern, &SolverInfo::name) > 0 ||
      names_four_parts(pattern, parts())) {
    return {solver(pattern)};
  }
  std::vector<SolverInfo> selected;
  if (pattern.find('=') != pattern.npos && pattern.find_first_of(",(") == pattern.npos) {
    for (const std::string& name : with_each_value(pattern)) selected.push_back(solver(name));
    return selected;
  }
  // In a regular expression, a comma is of use only within braces or brackets.
  if (pattern.find(',') != pattern.npos &&
      pattern.find_first_of(pattern.find('=') == pattern.npos ? "{[(|" : "{[(") == pattern.npos) {
    for (const std::string& name : split_commas(pattern)) {
      for (const SolverInfo& info : name.empty() ? std::vector{solver(name)} : select(name))
        selected.push_back(info);
    }
    return selected;
  }
  const std::regex expression = expression_of(pattern);
  for (const SolverInfo& info : solvers) {
    if (std::regex_search(info.name, expression)) selected.push_back(info);
  }
  return selected.empty() ? std::vector{solver(pattern)} : selected;
}

const Family& Domain::family(const std::string& name) const {
  std::vector<std::string> known;
  for (const Family& one : families) {
    if (one.name == name) return one;
    known.push_back(one.name);
  }
  throw std::invalid_argument(unknown_name("family", name, known));
}

bool Domain::is_family_flag(const std::string& flag) const {
  return std::ranges::any_of(
      families, [&](const Family& one) { return std::ranges::count(one.takes, flag) > 0; });
}

bool Domain::is_recipe(const Arguments& arguments) const {
  const bool shape_of_input = shape_of == ShapeOf::any_input ||
                              (shape_of == ShapeOf::typed_query && has_typed_query(arguments));
  return std::ranges::any_of(arguments.flags, [&](const auto& flag) {
    return flag.first == "--family" || flag.first == "--seed" || flag.first == "--count" ||
           (flag.first == "--shape" && !shape_of_input) || is_family_flag(flag.first);
  });
}

Workload Domain::workload_of_recipe(const Arguments& arguments) const {
  if (families.empty())
    throw std::invalid_argument("the domain " + name + " draws no instances; give it files");
  const Family& chosen = family(arguments.text("--family").value_or(families[0].name));
  for (const auto& flag : arguments.flags) {
    if (!is_family_flag(flag.first) || std::ranges::count(chosen.takes, flag.first) > 0) continue;
    throw std::invalid_argument(fmt::format("the family {} takes no {}", chosen.name, flag.first));
  }
  const std::uint64_t seed = parse_count("--seed", arguments.text("--seed").value_or("1"));
  Workload workload = chosen.plan(arguments, Random(seed).branch(chosen.name));
  workload.domain = this;
  return workload;
}

std::vector<Workload> Domain::read(const std::string& path, const Arguments& arguments,
                                   const Options& options) const {
  if (!reader) throw std::invalid_argument("the domain " + name + " reads no files; give --seed");
  std::vector<Workload> workloads = reader(path, arguments, options);
  for (Workload& workload : workloads) workload.domain = this;
  return workloads;
}

void Domain::for_each_batch(const Arguments& arguments, const Options& options,
                            const UseBatch& use) const {
  const bool typed = has_typed_query(arguments);
  if (is_recipe(arguments)) {
    if (typed || !arguments.operands.empty()) {
      throw std::invalid_argument(
          "give only one of: files, --target, or a recipe (--family, --shape, --seed and so on); "
          "for another domain than " +
          name + ", give --domain");
    }
    const std::uint64_t count = parse_count("--count", arguments.text("--count").value_or("1"));
    const Workload workload = workload_of_recipe(arguments);
    return use_workload(workload, count, workload.largest_draw, options, "", use);
  }
  std::vector<std::string> paths = arguments.operands;
  if (paths.empty()) paths = {typed && shape_of != ShapeOf::recipes_only ? "" : "-"};
  for (const std::string& path : paths) {
    if (stream_reader && stream_reader(*this, path, arguments, options, use)) continue;
    const std::vector<Workload> workloads = read(path, arguments, options);
    const std::string file = path == "-" ? "<stdin>" : path;
    if (!workloads.empty() && !workloads[0].positions.empty()) {
      use_in_turns(workloads, options, file, use);
      continue;
    }
    for (const Workload& workload : workloads)
      use_workload(workload, workload.available, workload.available, options, file, use);
  }
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && std::ranges::all_of(name, [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '_' || letter == '-';
  });
}

void register_domain(Owner owner, const std::string& name, std::function<Domain()> describe) {
  auto& all = registrations();
  const auto same = std::ranges::find(all, name, &Registration::name);
  if (owner == Owner::lockbench && same != all.end()) {
    same->owner = owner;  // It takes our place in the order too.
    std::rotate(same, same + 1, all.end());
  } else {
    const bool plain = is_plain_name(name);
    if (!plain || same != all.end()) {
      std::fprintf(stderr, "lockbench: cannot register the domain %s: %s\n", quote(name).c_str(),
                   plain ? "the name is taken" : "a name has only letters, digits, - and _");
      std::exit(bad_input);
    }
    all.push_back({owner, name, std::move(describe)});
  }
  std::ranges::stable_sort(all, {}, &Registration::owner);
}

void register_extension(const std::string& domain, std::function<void(Domain&)> extend) {
  extensions().emplace(domain, std::move(extend));
}

void apply_extensions(Domain& domain) {
  for (auto [at, end] = extensions().equal_range(domain.name); at != end; ++at) at->second(domain);
}

std::vector<std::string> domain_names() {
  std::vector<std::string> names;
  for (const Registration& one : registrations()) names.push_back(one.name);
  return names;
}

const Domain& find_domain(std::string_view name) {
  const auto found = std::ranges::find(registrations(), name, &Registration::name);
  if (found == registrations().end())
    throw std::invalid_argument(unknown_name("domain", name, domain_names()));
  static std::mutex describing;
  const std::lock_guard lock(describing);
  if (!found->domain) found->domain = std::make_unique<Domain>(found->describe());
  return *found->domain;
}

const Domain& domain_of_file(std::string_view path) {
  const Domain* const domain = domain_that_has(std::string(path));
  return domain != nullptr ? *domain : find_domain(domain_names().front());
}

std::vector<std::string> input_files(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code missing;
  std::vector<std::string> files;
  if (fs::is_directory(path, missing)) {
    for (const auto& entry : fs::directory_iterator(path)) files.push_back(entry.path());
  } else if (fs::exists(path, missing) || path.find_first_of("*?[") == path.npos) {
    return {path};
  } else if (glob_t found{}; glob(path.c_str(), 0, nullptr, &found) == 0) {
    files.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
  }
  std::erase_if(files, [&](const fs::path& file) {
    const std::string name = absl::AsciiStrToLower(file.filename().string());
    return !fs::is_regular_file(file, missing) || name.starts_with('.') ||
           name.starts_with("readme") || name.starts_with("licen");
  });
  if (std::ranges::any_of(files, domain_that_has))
    std::erase_if(files, std::not_fn(domain_that_has));
  if (files.empty()) throw std::invalid_argument(path + " has no files");
  std::ranges::sort(files);
  return files;
}

}  // namespace lockbench::detail
