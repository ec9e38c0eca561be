#include "bench/micro/console.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <utility>

#include "core/text.h"

namespace lockbench::detail {
namespace {

// A smaller lead is within the noise of one run.
constexpr double kClearLead = 1.1;

double counter(const benchmark::BenchmarkReporter::Run& run, const std::string& name) {
  const auto found = run.counters.find(name);
  return found == run.counters.end() ? 0 : found->second.value;
}

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

std::string duration(double seconds) {
  if (seconds < 1e-6) return three_digits(seconds * 1e9) + " ns";
  if (seconds < 1e-3) return three_digits(seconds * 1e6) + " us";
  return seconds < 1 ? three_digits(seconds * 1e3) + " ms" : three_digits(seconds) + " s";
}

// One word for a shell.
std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) || byte == '_' || (byte >= '-' && byte <= '/');
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  return '\'' + absl::StrReplaceAll(text, {{"'", "'\\''"}}) + '\'';
}

}  // namespace

bool Console::ReportContext(const Context& context) {
  name_width_ = context.name_field_width;
  std::ostream& out = GetOutputStream();
  out << "A name is SOLVER/FAMILY/SHAPE: which solver ran, on what kind and size of problem. Most "
         "solvers are\nSEARCH/STATE/SEEN/OPEN: the algorithm, how a state is stored, the set or "
         "table of seen states, and the\npriority queue. A family without a prefix is one of the "
         "lock puzzle. `lockbench list` explains each.\nper_solve and expanded (states) are means "
         "for one query, prepare is done once, and bytes is the peak.\n";
#ifndef __OPTIMIZE__
  out << "This build is NOT OPTIMISED, so the times mean nothing.\n";
#endif
  out << fmt::format("\n{:<{}}{:>10}{:>10}{:>10}{:>11}\n", "Benchmark", name_width_, "per_solve",
                     "prepare", "expanded", "bytes");
  return true;
}

void Console::ReportRuns(const std::vector<Run>& runs) {
  std::ostream& out = GetOutputStream();
  for (const Run& run : runs) {
    const bool is_median = run.aggregate_name == "median";
    const double seconds = counter(run, "per_solve");
    if (seconds == 0 || (run.run_type == Run::RT_Aggregate && !is_median)) continue;
    const Registered::Names& names = registered_.names.at(run.run_name.function_name);
    if (std::exchange(last_workload_, names.workload) != names.workload) out << '\n';
    const double prepare = counter(run, "prepare_ns") * 1e-9;
    const auto bytes = static_cast<std::uint64_t>(counter(run, "bytes"));
    out << fmt::format("{:<{}}{:>10}{:>10}{:>10}{:>11}\n", run.benchmark_name(), name_width_,
                       duration(seconds), prepare > 0 ? duration(prepare) : "",
                       bytes > 0 ? three_digits(counter(run, "expanded")) : "",
                       bytes > 0 ? format_bytes(bytes) : "");
    ++rows_;
    disturbed_rows_ += counter(run, "disturbed") > 0;
    if (!run.report_label.empty()) {
      out << "  " << run.report_label << '\n';
      continue;
    }
    auto workload =
        std::ranges::find(workloads_, names.workload, [](auto& one) { return one.first; });
    if (workload == workloads_.end()) workload = workloads_.insert(workload, {names.workload, {}});
    // The median of repetitions comes last, and replaces them.
    std::erase_if(workload->second, [&](const Total& one) { return one.solver == names.solver; });
    workload->second.push_back({names.solver, prepare + seconds * counter(run, "queries")});
  }
  out.flush();
}

void Console::Finalize() {
  std::ostream& out = GetOutputStream();
  std::erase_if(workloads_, [](const auto& one) { return one.second.size() < 2; });
  if (!workloads_.empty())
    out << "\nThe fastest of these for each workload, preparation included:\n";
  std::size_t width = 0;
  for (const auto& [name, totals] : workloads_) width = std::max(width, name.size());
  for (auto& [name, totals] : workloads_) {
    std::ranges::sort(totals, {}, &Total::seconds);
    out << fmt::format("  {:<{}}  {}, {} times as fast as the slowest\n", name, width,
                       totals[0].solver, three_digits(totals.back().seconds / totals[0].seconds));
    if (totals[1].seconds < kClearLead * totals[0].seconds)
      out << fmt::format("  {:<{}}  ({} is about as fast)\n", "", width, totals[1].solver);
  }
  // A quiet machine's own housekeeping disturbs a few.
  if (10 * disturbed_rows_ > rows_) {
    out << fmt::format(
        "\nThe machine was busy during {} of {} benchmarks, so these times may be off.\n",
        disturbed_rows_, rows_);
  }
  out << fmt::format(
      "\nTo draw them, with intervals:\n  {}{} --benchmark_repetitions=6 "
      "--benchmark_out=bench.json\n"
      "  {} plot bench.json --out bench-report\n",
      shell_word(program_), filter_.empty() ? "" : " --benchmark_filter=" + shell_word(filter_),
      shell_word(std::filesystem::path(program_).replace_filename("lockbench")));
  if (filter_ == kTourFilter)
    out << "For every A* benchmark give the filter '^astar', and for our fastest solvers "
           "'^auto/'.\n";
}

}  // namespace lockbench::detail
