// The console output of `bench`: a row for each benchmark, and then the fastest on each workload.
#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "bench/micro/benchmarks.h"

namespace lockbench::detail {

class Console final : public benchmark::BenchmarkReporter {
 public:
  // `program` is the path by which `bench` was started.
  Console(const Registered& registered, std::string program, std::string filter)
      : registered_(registered), program_(std::move(program)), filter_(std::move(filter)) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  struct Total {
    std::string solver;
    double seconds;  // to prepare, and to answer the batch
  };

  const Registered& registered_;
  std::string program_;
  std::string filter_;
  std::size_t name_width_ = 0;
  std::string last_workload_;
  std::vector<std::pair<std::string, std::vector<Total>>> workloads_;  // of the exact solvers
  int rows_ = 0;
  int disturbed_rows_ = 0;
};

}  // namespace lockbench::detail
