#include "bench/sweep.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <csignal>
#include <iostream>
#include <utility>

#include "bench/forecast.h"
#include "bench/profile.h"
#include "bench/python.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "core/files.h"
#include "core/progress.h"
#include "core/text.h"
#include "core/workers.h"

namespace lockbench::detail {
namespace {

std::vector<std::string> list(const Arguments& arguments, const std::string& flag) {
  auto items = split_commas(arguments.text(flag).value_or(""));
  if (arguments.has(flag) && items.empty()) throw std::invalid_argument(flag + " is empty");
  for (std::size_t i = 1; i < items.size(); ++i) {
    const std::string& item = items[i];
    if (item.size() < 2 || item[0] != '0' || item.find_first_not_of("0123456789") != item.npos)
      continue;
    throw std::invalid_argument(
        fmt::format("{}: a comma separates values, so {} would be two; write thousands without "
                    "one, and decimals with a point",
                    flag, quote(items[i - 1] + ',' + item)));
  }
  return items;
}

// The domains' own flags; here those with a value take a list.
std::vector<Flag> setting_flags() {
  auto flags = flags_of_domains();
  std::erase_if(flags,
                [](const Flag& flag) { return is_amount(flag.name) || flag.of_typed_query; });
  return flags;
}

CellSet cell_set_of_flags(const Arguments& arguments) {
  CellSet set{
      .domain = arguments.has("--domain") ? find_domain(*arguments.text("--domain")).name : "",
      .solvers = arguments.texts("--solvers"),
      .families = list(arguments, "--families"),
      .shapes = list(arguments, "--shapes")};
  if (arguments.has("--paths")) set.paths = {true};
  for (const Flag& flag : setting_flags()) {
    if (!arguments.has(flag.name)) continue;
    const bool single = flag.value.empty() || flag.value == "FILE" || flag.value.ends_with(",...");
    set.settings[flag.name] = single ? arguments.texts(flag.name) : list(arguments, flag.name);
  }
  for (const std::string& text : list(arguments, "--densities")) {
    set.densities.push_back(parse_number("--densities: a density", text, 0, 1));
  }
  for (const std::string& text : list(arguments, "--dead-counts")) {
    set.dead_counts.push_back(parse_count("--dead-counts", text));
  }
  for (const std::string& text : list(arguments, "--threads")) {
    set.threads.push_back(parse_count("--threads", text, 1, kMostSolverThreads));
  }
  if (const auto text = arguments.text("--instances")) {
    set.instances = parse_count("--instances", *text, 1, kMostInstances);
  }
  return set;
}

Plan read_plan(const Arguments& arguments) {
  const CellSet flags = cell_set_of_flags(arguments);
  Study study =
      arguments.operands.empty() ? Study() : read_study_file(arguments.operands[0], flags.domain);
  for (CellSet& set : study.cell_sets) set.override_with(flags);
  std::set<std::string> named;
  for (const std::string& text : arguments.texts("--program")) {
    const std::string name = text.substr(0, text.find('='));
    if (name == text || !named.insert(name).second)
      throw std::invalid_argument("--program is NAME=COMMAND, each with a name of its own, not " +
                                  quote(text));
    add_program(study.programs, name, text.substr(name.size() + 1), ".").joins_every_cell = true;
  }
  if (const auto text = arguments.text("--seed")) study.seeds = {parse_count("--seed", *text)};
  if (arguments.has("--seeds")) {
    if (arguments.has("--seed")) throw std::invalid_argument("give --seed or --seeds, not both");
    study.seeds.clear();
    for (const std::string& text : list(arguments, "--seeds"))
      study.seeds.push_back(parse_count("--seeds", text));
  }
  if (const auto text = arguments.text("--query-count"))
    study.query_count = parse_count("--query-count", *text, 1, kMostQueries);
  const Limits limits = read_limits(arguments);
  if (arguments.has("--max-memory")) study.max_memory = limits.max_bytes;
  if (arguments.has("--max-expanded")) study.max_expanded = limits.max_expanded;
  if (arguments.has("--max-seconds")) study.max_seconds = limits.max_seconds;

  Plan plan = plan_study(study);
  for (const std::string& note : plan.notes) std::cerr << "lockbench: " + note + '\n';
  const auto& cells = plan.study.cells;
  if ((!flags.densities.empty() || !flags.dead_counts.empty()) &&
      std::none_of(cells.begin(), cells.end(),
                   [](const CellPlan& one) { return one.cell.density || one.cell.dead_count; })) {
    std::cerr << "warning: none of these families takes a density or a dead count\n";
  }
  return plan;
}

std::string default_folder(std::string name, const Shard& shard) {
  std::replace_if(
      name.begin(), name.end(),
      [](unsigned char letter) { return letter < 0x80 && letter != '_' && !std::isalnum(letter); },
      '-');
  if (shard.of > 1) name += fmt::format("-{}-of-{}", shard.number, shard.of);
  return "results/" + (name.empty() ? Study().name : name);
}

// Finished batches are on disk already, so there is nothing to do but to say so.
std::atomic<const char*> on_interrupt_say = "\nlockbench: interrupted; the same command resumes\n";
void on_interrupt(int signal) {
  const std::string_view message = on_interrupt_say.load();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// The shard's cells, with the time and memory that each is expected to take.
void print_dry_run(const Plan& plan, const Shard& shard, int jobs) {
  const Forecast whole = forecast(plan, cells_of(plan, shard), jobs, Effort::thorough);
  const bool seeds = plan.study.has_several_seeds();
  std::size_t width = 4;
  for (const CellPlan& one : plan.study.cells)
    width = std::max(width, one.cell.label(seeds).size());
  const auto print = [&](const auto&... fields) {
    std::cout << fmt::format("{1:<{0}}  {2:>7}  {3:>9}  {4:>12}  {5:>10}{6}\n", width, fields...);
  };
  print("cell", "solvers", "instances", "time", "memory", "");
  double guessed_seconds = 0;
  for (const CellForecast& cost : whole.cells) {
    const CellPlan& one = plan.study.cells[cost.cell];
    const auto time =
        cost.seconds < 60 ? format_nanoseconds(cost.seconds * 1e9) : format_duration(cost.seconds);
    print(one.cell.label(seeds), one.solvers.size(), one.instances,
          time + (cost.guessed ? "?" : ""), format_bytes(cost.bytes),
          cost.alone ? "  runs alone" : "");
    if (cost.guessed) guessed_seconds += cost.seconds / (cost.alone ? 1 : jobs);
  }
  if (guessed_seconds > 0) {
    std::cout << fmt::format(
        "? A trial was cut off or not run, so these cells ({} of the total) are guesses.\n",
        format_duration(guessed_seconds));
  }
  std::cout << fmt::format("{} cell{}: estimated time {} with --jobs {}, estimated memory {}\n",
                           whole.cells.size(), whole.cells.size() == 1 ? "" : "s",
                           format_duration(whole.seconds), jobs, format_bytes(whole.bytes));
}

void measure_extension(Plan& plan, const std::string& folder, const std::string& extension,
                       int jobs, const Python& python) {
  static const std::string advice = fmt::format(
      "\nlockbench: interrupted; the same command resumes. {} is usable as it was; to abandon the "
      "extension, remove {}\n",
      folder, extension);
  const char* const usual = on_interrupt_say.exchange(advice.c_str());
  python.run({"extend", folder, extension});
  const FolderLock lock(folder);
  measure_study(plan, extension, {}, jobs);
  on_interrupt_say = usual;
}

ExitStatus sweep(const Arguments& arguments) {
  const Shard shard = Shard::parse(arguments.text("--shard").value_or("1/1"));
  const auto jobs_text = arguments.text("--jobs");
  const int jobs = jobs_text ? static_cast<int>(parse_count("--jobs", *jobs_text, 1, kMostThreads))
                             : available_cores();
  if (arguments.has("--extend") && shard.of > 1) {
    throw std::invalid_argument(
        "--extend takes a whole folder, not a shard: merge the shards first");
  }
  Plan plan = read_plan(arguments);
  if (const auto work = arguments.text(kSimulateFlag)) {
    run_simulated(plan, *work);
    return done;
  }
  if (arguments.has("--dry-run")) {
    print_dry_run(plan, shard, jobs);
    return done;
  }
  const auto folder = arguments.text("--out").value_or(default_folder(plan.study.name, shard));
  if (std::signal(SIGINT, on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then reported as a full disk is.
  std::optional<Profiler> profiler;
  if (arguments.has("--profile")) profiler.emplace(command_line("sweep", arguments));
  const Python python(PythonNeeds::pandas);

  // An extension was cut off while it moved its files in; see analysis/extension.py.
  if (fs::exists(fs::path(folder) / "finished-extension")) python.run({"finish", folder});
  std::vector<std::string> last_step = {"finish", folder};
  if (const auto extension =
          arguments.has("--extend") ? plan_extension(plan, folder) : std::nullopt) {
    measure_extension(plan, folder, *extension, jobs, python);
    last_step.push_back(*extension);
  } else {
    measure_study(plan, folder, shard, jobs);
  }
  if (profiler) {
    last_step[0] = "unprofiled";
    python.run(std::exchange(last_step, {"finish", folder}));
    profiler->run(plan, jobs, folder);
  }
  python.become(last_step);
}

}  // namespace

Command sweep_command() {
  auto limits = limit_flags();
  for (Flag& flag : limits) {
    if (flag.name != "--max-seconds") continue;
    flag.help += fmt::format(" (default: {})", Study().max_seconds);
  }
  return {"sweep",
          "Time solvers on workloads and rank them; run again, it resumes",
          {"[STUDY.toml]",
           "A study file, which flags override. One with [programs] runs their commands", 0, 1},
          join_flags(
              {{{"--out", "DIR", "The result folder (default: results/STUDY)"},
                domain_flag(),
                {"--solvers", "REGEX",
                 "Time the solvers that match, or give full names joined by commas (default: all)",
                 true},
                {"--program", "NAME=COMMAND",
                 "Time this command as a solver on every workload; may be repeated", true},
                {"--families", "A,B",
                 "The kinds of problem; or file:PATH for your own file, folder or glob"},
                {"--shapes", "A,B", "The sizes of the worlds (default: the domain's)"},
                {"--densities", "A,B", "Dead or blocked shares, 0 to 1 (default: the family's)"},
                {"--dead-counts", "A,B", "Numbers of deadends"},
                {"--threads", "A,B", "A solver's own threads (default: 1)"},
                {"--instances", "N", "How many to time of each workload (default: 100)"},
                {"--query-count", "N",
                 "The queries that you expect on one world, by which solvers are ranked "
                 "(default: all of a file's, or --instances)"},
                {"--paths", "", "Time queries that give the whole path, not only its cost"},
                {"--seed", "N", "Another seed gives other instances (default: 1)"},
                {"--seeds", "A,B",
                 "Repeat each workload with these seeds, and say whether its winner holds"},
                {"--jobs", "N", "Time N workloads side by side (default: one for each core)"},
                {"--shard", "K/N", "Run the K-th of N parts of the study"},
                {"--extend", "", "Add these solvers, cells and instances to a finished folder"},
                {"--profile", "", "Also count instructions, cache misses and branch misses"},
                {kSimulateFlag, "FILE", "For --profile's own use, under Valgrind"},
                {"--dry-run", "", "Only list the workloads, and estimate their time and memory"}},
               setting_flags(),
               limits}),
          sweep};
}

}  // namespace lockbench::detail
