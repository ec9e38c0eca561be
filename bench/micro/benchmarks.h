#pragma once

#include <map>
#include <string>
#include <vector>

namespace lockbench::detail {

// The filter that selects a short tour of the A* benchmarks. Any other is matched against them all.
inline constexpr const char* kTourFilter = "astar";

struct Registered {
  struct Names {
    std::string solver;
    std::string workload;
  };
  std::map<std::string, Names> names;  // by benchmark
  // Google Benchmark exits 0 whatever happens, so wrong answers and other failures are kept here.
  std::vector<std::string> faults;
};

// Registers each workload's solvers with Google Benchmark. `registered` must outlive the run.
void register_benchmarks(bool only_tour, Registered& registered);

}  // namespace lockbench::detail
