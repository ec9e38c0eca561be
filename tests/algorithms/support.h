#pragma once

#include <gtest/gtest.h>
#include <regex.h>

#include <functional>
#include <random>
#include <sstream>
#include <string>

#include "algorithms/runner.h"
#include "domains/lock/reference.h"
#include "domains/lock/set_up.h"
#include "domains/lock/write.h"
#include "lockbench/lockbench.h"
#include "tests/vector_targets.h"

namespace lockbench::detail {

// Deadends may repeat, and may be the start or the target.
inline Instance random_instance(const Shape& shape, double dead_share, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Instance instance{
      .shape = shape, .start = random() % shape.codes(), .target = random() % shape.codes()};
  const bool spare_ends = random() % 8 != 0;
  for (Code code = 0; code < shape.codes(); ++code) {
    if (static_cast<double>(random() % 1000) >= 1000 * dead_share) continue;
    if (spare_ends && (code == instance.start || code == instance.target)) continue;
    instance.deadends.insert(instance.deadends.end(), random() % 16 == 0 ? 2 : 1, code);
  }
  return instance;
}

// The lock's solvers whose names match; there must be one.
inline std::vector<const SolverInfo*> select_solvers(const std::string& pattern) {
  regex_t compiled;
  std::vector<const SolverInfo*> selected;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) == 0) {
    for (const SolverInfo& info : solvers()) {
      if (regexec(&compiled, info.name.c_str(), 0, nullptr, 0) == 0) selected.push_back(&info);
    }
    regfree(&compiled);
  }
  EXPECT_FALSE(selected.empty()) << pattern;
  return selected;
}

inline const Solver<Lock>& lock_solver(const std::string& name) {
  static const Domain domain = solvers_of("lock", add_lock_solvers);
  return built_in_solver<Lock>(domain, name);
}

// A solver with one workspace for many instances, as the commands run it.
class KeptSolver {
 public:
  KeptSolver(const Solver<Lock>& solver, const Shape& shape, int threads = 1)
      : lock_(std::make_shared<const Lock>(shape)),
        preparation_(solver, lock_, {.threads = threads}),
        runner_(*lock_, preparation_) {}
  KeptSolver(const std::string& name, const Shape& shape, int threads = 1)
      : KeptSolver(lock_solver(name), shape, threads) {}

  // In an empty workspace.
  Result count(const Instance& instance, const Limits& limits = {}) {
    return runner_.count(batch_of(instance), 0, {limits});
  }
  Result solve(const Instance& instance, SearchRecord<Code>& record) {
    return runner_.solve(instance, {}, &record);
  }
  Cost timed(const Instance& instance) {
    Cost cost = kStopped;
    runner_.stage(batch_of(instance), 0, 1);
    runner_.load_staged();
    runner_.solve_staged({&cost, 1});
    return cost;
  }

 private:
  QueryBatch<Lock> batch_of(const Instance& instance) const {
    QueryBatch<Lock> batch(*lock_, definition_);
    batch.queries = {instance};
    return batch;
  }

  std::shared_ptr<const Lock> lock_;
  WorldDefinition<Lock> definition_;
  Preparation<Lock> preparation_;
  WorldRunner<Lock> runner_;
};

// What is wrong with the solver's answer, its path or the answer of its timed code; else empty.
inline std::string solver_fault(KeptSolver& solver, const Instance& instance, Turns expected) {
  SearchRecord<Code> record;
  const Result result = solver.solve(instance, record);
  std::string fault = result.reason;
  if (fault.empty() && result.cost != expected) fault = "it gives " + std::to_string(result.cost);
  if (fault.empty()) fault = path_fault(instance, record.path, expected);
  if (fault.empty()) {
    const Cost timed = solver.timed(instance);
    if (timed != expected) fault = "timed, it gives " + std::to_string(timed);
  }
  if (fault.empty()) return fault;
  std::ostringstream line;
  write_json_line(line, instance);
  return fault + " for " + std::to_string(expected) + " on " + line.str().substr(0, 400);
}

inline std::string solver_fault(const std::string& name, const Instance& instance, Turns expected) {
  KeptSolver solver(name, instance.shape);
  return solver_fault(solver, instance, expected);
}

}  // namespace lockbench::detail
