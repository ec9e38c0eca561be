// A solver of this process within one cell: its workspace, its warm-up and its stopwatch.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bench/measured_solver.h"
#include "core/thread_use.h"

namespace lockbench::detail {

// Caches refill in tens of microseconds, but an Intel core takes some hundreds to bring its vector
// units to full speed, and until then `bitboard` takes over twice its time. Solves that take far
// longer need only their first warm-up, which maps the pages.
inline constexpr double kWarmUpSeconds = 1e-3;
inline constexpr double kSecondsNeedingNoWarmUp = 5e-3;
// A longer search gains nothing by a warm-up, which would cost as much as the measurement.
inline constexpr double kLongestWarmUpSeconds = 0.1;
// From here on, each solve is timed by itself, since reading the clock adds less than 1%.
inline constexpr double kSecondsToTimeEach = 20e-6;

using ReadThreadUse = std::function<ThreadUse()>;

class TimedSolver final : public MeasuredSolver {
 public:
  // `options` is the cell's; a solver that has no threads of its own gets one.
  TimedSolver(LoadedWorkload& loaded, SolverInfo info, PrepareOptions options,
              ReadThreadUse read_use = ThreadUse::now);

  const SolverInfo& info() const override { return info_; }

  // The counted, limited, untimed solve.
  Result count(const Instances& batch, std::size_t index);
  Answer answer(const Instances& batch, std::size_t index) override;

  // It keeps those that it finishes quickly.
  void choose_warm_ups(const Instances& others) override;
  // Each warms up on other instances, and then times the batch.
  PassTime time_solves(const Instances& batch, std::span<Cost> costs) override;
  PassTime time_loads(const Instances& batch) override;
  void complete(Timing& timing) const override;

  // For a caller that holds the clock itself: stage the batch, and then solve it again and again.
  void stage(const Instances& batch, std::size_t first, std::size_t count);
  void solve_staged(std::span<Cost> costs) { runner_->solve_staged(costs); }
  std::optional<PrepareCost> prepared() { return runner().prepared(); }

  // About what the workspace holds now: a counted and a timed set of structures, and a batch.
  std::uint64_t held_bytes() const override { return 2 * peak_bytes_ + batch_bytes_; }
  // The workspace is made and warmed anew when it is next needed.
  void release() override;

 private:
  Runner& runner();
  Result count(const Instances& batch, std::size_t index, const Options& options);
  template <class Run, class After>
  PassTime time(const Instances& batch, double& last_seconds, Run run, After after);

  LoadedWorkload& loaded_;
  SolverInfo info_;
  PrepareOptions options_;
  ReadThreadUse read_use_;
  std::unique_ptr<Runner> runner_;
  std::optional<PrepareCost> prepared_;
  const Instances* others_ = nullptr;
  std::vector<std::size_t> warm_ups_;
  double solve_seconds_ = 0;
  double load_seconds_ = 0;
  std::uint64_t largest_peak_ = 0;
  std::uint64_t peak_bytes_ = 0;
  std::uint64_t batch_bytes_ = 0;
};

}  // namespace lockbench::detail
