#include "bench/micro/benchmarks.h"

#include <absl/strings/str_split.h>
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <regex>
#include <stdexcept>

#include "bench/timed_solver.h"
#include "core/domain.h"
#include "core/thread_use.h"

namespace lockbench::detail {
namespace {

// A benchmark is disturbed if other work took its core for more of the time.
constexpr double kMostLostShare = 0.05;

// One solver on one batch, checked and ready to be timed.
struct CheckedSolver {
  std::unique_ptr<TimedSolver> solver;
  std::vector<Cost> answers;
  double mean_expanded = 0;
  double peak_bytes = 0;
  int wrong = 0;
};

// Google Benchmark enters a benchmark again for each calibration step. This keeps the last batch
// and the last solver, and makes neither for a benchmark that the filter leaves out.
class BenchmarkCache {
 public:
  // Throws std::runtime_error if the solver fails, or is exact and wrong.
  CheckedSolver& checked(const Domain& domain, const Benchmark& workload,
                         const SolverInfo& solver) {
    if (&workload != workload_) draw(domain, workload);
    if (solver.name != solver_name_) {
      solver_name_.clear();
      checked_ = {};
      check(solver);
      solver_name_ = solver.name;
    }
    return checked_;
  }

 private:
  void draw(const Domain& domain, const Benchmark& workload) {
    workload_ = nullptr;
    solver_name_.clear();
    checked_ = {};
    verifier_.reset();
    instances_.reset();
    loaded_ = domain.workload_of_recipe(workload.recipe).open({});
    verifier_ = loaded_->verifier({});
    std::vector<std::uint64_t> numbers(workload.instances);
    std::iota(numbers.begin(), numbers.end(), 0);
    instances_ = loaded_->take(numbers);
    truths_.assign(numbers.size(), std::nullopt);
    workload_ = &workload;
  }

  // What is wrong with the solver's answer; empty if it is right.
  std::string fault(std::size_t index, const Claim& claim) {
    if (!truths_[index]) truths_[index] = verifier_->answer(*instances_, index, {&claim, 1});
    if (!truths_[index]) return "its answer could not be checked within the limits";
    if (claim.solver->accepts(claim.cost, *truths_[index])) return "";
    return fmt::format("it answered {}, but the answer is {}", loaded_->format_cost(claim.cost),
                       loaded_->format_cost(*truths_[index]));
  }

  void check(const SolverInfo& solver) {
    const std::size_t size = instances_->size();
    checked_.solver = std::make_unique<TimedSolver>(
        *loaded_, solver, PrepareOptions{.queries = size, .threads = workload_->threads});
    for (std::size_t i = 0; i < size; ++i) {
      const Result result = checked_.solver->count(*instances_, i);
      if (result.status != Status::ok) throw std::runtime_error(result.reason);
      const std::string wrong = fault(i, {&solver, result.cost});
      if (!wrong.empty() && solver.exact)
        throw std::runtime_error(fmt::format("instance {}: {}", i, wrong));
      checked_.wrong += !wrong.empty();
      checked_.answers.push_back(result.cost);
      checked_.mean_expanded += static_cast<double>(result.expanded) / size;
      checked_.peak_bytes = std::max(checked_.peak_bytes, static_cast<double>(result.peak_bytes));
    }
    // The timed path is other code, so it is checked too; and this pass warms it.
    checked_.solver->stage(*instances_, 0, size);
    std::vector<Cost> timed(size);
    checked_.solver->solve_staged(timed);
    if (timed != checked_.answers) throw std::runtime_error("the timed path gives another answer");
  }

  const Benchmark* workload_ = nullptr;
  std::unique_ptr<LoadedWorkload> loaded_;
  std::unique_ptr<Verifier> verifier_;
  std::unique_ptr<Instances> instances_;
  std::vector<std::optional<Cost>> truths_;
  std::string solver_name_;
  CheckedSolver checked_;
};

void time_passes(benchmark::State& state, CheckedSolver& checked, bool exact, bool on_real_time) {
  using benchmark::Counter;
  std::vector<Cost> costs(checked.answers.size());
  const ThreadUse before = ThreadUse::now();
  for ([[maybe_unused]] auto pass : state) {
    checked.solver->solve_staged(costs);
    benchmark::ClobberMemory();
  }
  // `Time` is the wall clock's, but a rate is divided by CPU time unless the benchmark's name is
  // lengthened by "real_time".
  const ThreadUse use = ThreadUse::now() - before;
  const double cpu_share = on_real_time || use.cpu.count() == 0
                               ? 1
                               : static_cast<double>(use.cpu.count()) / use.wall.count();
  const double instances = cpu_share * static_cast<double>(costs.size());
  state.counters["per_solve"] =
      Counter(instances, Counter::kIsIterationInvariantRate | Counter::kInvert);
  state.counters["queries"] = static_cast<double>(costs.size());
  state.counters["prepare_ns"] =
      static_cast<double>(checked.solver->prepared().value_or(PrepareCost{}).nanoseconds);
  state.counters["disturbed"] = !on_real_time && use.lost() > kMostLostShare * use.wall;
  if (checked.solver->info().counted) {
    state.counters["expanded"] = checked.mean_expanded;
    state.counters["bytes"] = Counter(checked.peak_bytes, Counter::kDefaults, Counter::kIs1024);
  }
  if (!exact) state.SetLabel(fmt::format("inexact: {} of {} wrong", checked.wrong, costs.size()));
}

bool is_on_tour(const Domain& domain, const Benchmark& workload, const std::string& solver) {
  if (workload.tour.empty()) return false;
  const std::vector<std::string> parts = absl::StrSplit(solver, '/');
  return std::regex_search(solver, std::regex(workload.tour)) ||
         std::ranges::any_of(domain.parts(), [&](const PartInfo& part) {
           return part.own() && std::ranges::count(parts, part.name) > 0;
         });
}

}  // namespace

void register_benchmarks(bool only_tour, Registered& registered) {
  const auto cache = std::make_shared<BenchmarkCache>();
  for (const std::string& domain_name : domain_names()) {
    const Domain& domain = find_domain(domain_name);
    const std::string prefix =
        domain_name == domain_names().front() ? "/" : '/' + domain_name + '-';
    for (const Benchmark& workload : domain.benchmarks) {
      const std::vector<SolverInfo> solvers = domain.select(workload.solvers);
      domain.load(solvers, /*timed=*/true);
      for (const SolverInfo& solver : solvers) {
        if (only_tour && !is_on_tour(domain, workload, solver.name)) continue;
        const std::string name = fmt::format("{}{}{}", solver.name, prefix, workload.name);
        registered.names[name] = {solver.name, name.substr(solver.name.size() + 1)};
        const auto body = [=, &domain, &workload, &registered](benchmark::State& state) {
          try {
            time_passes(state, cache->checked(domain, workload, solver), solver.exact,
                        workload.threads > 1);
          } catch (const std::exception& error) {
            registered.faults.push_back(name + ": " + error.what());
            state.SkipWithError(error.what());
          }
        };
        auto* const entry = benchmark::RegisterBenchmark(name.c_str(), body);
        if (workload.threads > 1) entry->UseRealTime();
      }
    }
  }
}

}  // namespace lockbench::detail
