#include <benchmark/benchmark.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <optional>

#include "bench/micro/benchmarks.h"
#include "bench/micro/console.h"
#include "core/domain.h"
#include "core/files.h"
#include "core/machine.h"
#include "core/workers.h"

namespace {

using Words = std::vector<std::string>;

// Ours go first, so that the user's own flags win.
void add_defaults(Words& words) {
  words.insert(words.begin() + 1, "--benchmark_counters_tabular=true");
  if (std::getenv("BENCHMARK_MIN_TIME") == nullptr)
    words.insert(words.begin() + 1, "--benchmark_min_time=0.1" LOCKBENCH_SECONDS_UNIT);
  if (std::getenv("BENCHMARK_TIME_UNIT") == nullptr)
    words.insert(words.begin() + 1, "--benchmark_time_unit=us");
}

// Empty if none is asked for.
std::string output_path(const Words& words) {
  constexpr std::string_view kFlag = "--benchmark_out=";
  const char* const by_default = std::getenv("BENCHMARK_OUT");
  std::string path = by_default == nullptr ? "" : by_default;
  for (const std::string& word : words) {
    if (word == kFlag) throw std::invalid_argument("--benchmark_out is empty");
    if (word.starts_with(kFlag)) path = word.substr(kFlag.size());
  }
  return path;
}

// These ask for Google Benchmark's own output.
bool chooses_a_format(const Words& words) {
  const char* const format = std::getenv("BENCHMARK_FORMAT");
  return (format != nullptr && format != std::string_view("console")) ||
         std::ranges::any_of(words, [](const std::string& word) {
           return (word.starts_with("--benchmark_format=") && !word.ends_with("=console")) ||
                  word.starts_with("--benchmark_counters_tabular") ||
                  word.starts_with("--benchmark_time_unit=");
         });
}

// For a bad value Google Benchmark would print its help, and exit with 0.
void refuse_value() {
  std::cerr << "bench: a format, a colour or a time unit has a bad value; see --help\n";
  std::exit(2);
}

// Google Benchmark keeps pointers into `words`.
bool initialize(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);
  if (std::ranges::count(words, "--help") > 0) {
    benchmark::Initialize(&count, pointers.data());
  } else {
    benchmark::Initialize(&count, pointers.data(), refuse_value);
  }
  return !benchmark::ReportUnrecognizedArguments(count, pointers.data());
}

int run(Words words) {
  const bool own_console = !chooses_a_format(words);
  add_defaults(words);
  // Google Benchmark does not look for errors in writing its file, so it writes one in memory.
  std::optional<lockbench::detail::OutputFile> output;
  const std::string in_memory = "/proc/self/fd/" + std::to_string(memfd_create("out", MFD_CLOEXEC));
  if (const std::string path = output_path(words); !path.empty()) {
    output.emplace(path, "wb");
    words.push_back("--benchmark_out=" + in_memory);
  }
  if (!initialize(words)) return 2;

  benchmark::AddCustomContext("vector_target", lockbench::detail::vector_target());
  benchmark::AddCustomContext(
      "columns",
      "Time is one pass over a batch; per_solve and expanded are means; bytes is the peak");
#ifdef __OPTIMIZE__
  benchmark::AddCustomContext(
      "lockbench_build", "optimised (a DEBUG warning is about Google Benchmark's own library)");
#else
  benchmark::AddCustomContext("lockbench_build", "NOT OPTIMISED: the times mean nothing");
#endif

  const std::string filter = benchmark::GetBenchmarkFilter();
  lockbench::detail::Registered registered;
  lockbench::detail::register_benchmarks(filter == lockbench::detail::kTourFilter, registered);
  lockbench::detail::Console console(registered, words[0], filter);
  const std::size_t matched = own_console ? benchmark::RunSpecifiedBenchmarks(&console)
                                          : benchmark::RunSpecifiedBenchmarks();
  const std::vector<std::string>& faults = registered.faults;
  benchmark::Shutdown();
  for (const std::string& fault : faults) std::cerr << "bench: " << fault << '\n';
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
  if (output) {
    std::ifstream written(in_memory, std::ios::binary);
    output->write(std::string(std::istreambuf_iterator<char>(written), {}));
    output->flush();
  }
  return !faults.empty() ? 1 : matched == 0 ? 2 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  lockbench::detail::register_our_domains();
  lockbench::detail::use_fewer_threads_if_refused();
  try {
    return run({argv, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 2;
  }
}
