// A search tells an observer what it does, so that it holds no counting and stores no parents.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "algorithms/world.h"
#include "core/budget.h"

namespace lockbench::detail {

// What A* returns when its observer has stopped it.
inline constexpr Cost kStopped = -2;

// The observer of a timed search, which compiles to nothing.
struct NoObserver {
  // About to list the neighbours of `state`, `cost` away from the side's end. A* stops on false.
  template <class State>
  static constexpr bool expand(const State& /*state*/, Cost /*cost*/, Side /*side*/ = from_start) {
    return true;
  }
  static constexpr void generate(std::size_t /*states*/ = 1) {}
  static constexpr void work(std::uint64_t /*steps*/) {}
  // The best path so far leads through `state`, `cost` away from the start. For a search from one
  // end, that is the goal.
  template <class State>
  static constexpr void meet(const State& /*state*/, Cost /*cost*/) {}
};

// The expansions of a search, in order, from which its path is found afterwards: a state's parent
// was expanded before it, and has a move to it that costs their difference.
template <class State>
struct ExpansionLog {
  struct Step {
    State state;
    Cost cost;
    Side side = from_start;
  };

  // has_move(side, from, to, cost) says whether the side has such a move.
  template <class HasMove>
  std::vector<State> path(Cost cost, HasMove has_move) const {
    if (cost < 0) return {};
    std::vector<State> states = {meeting->state};
    for (const Side side : {from_start, from_target}) {
      const Cost met = side == from_start ? meeting->cost : cost - meeting->cost;
      Step at = {meeting->state, met};
      const auto first = std::find_if(steps.begin(), steps.end(),
                                      [&](const Step& step) { return step.side == side; });
      const std::size_t up_to_meeting = states.size();
      std::uint64_t tried = 0;
      for (auto step = steps.begin() + std::min(steps.size(), steps_at_meeting);
           step > first && !(at.state == first->state);) {
        --step;
        if (++tried % kKeysPerChunk == 0 && Budget::current()) Budget::current()->check_clock();
        if (step->side != side || step->cost > at.cost || step->state == at.state) continue;
        if (!has_move(side, step->state, at.state, at.cost - step->cost)) continue;
        at = *step;
        states.push_back(at.state);
        // Moves that cost nothing may lead back to the meeting. No other state is on both halves,
        // or the sides would have met there first.
        if (at.state == meeting->state) states.erase(states.begin() + up_to_meeting, states.end());
      }
      if (side == from_start) std::reverse(states.begin(), states.end());
    }
    return states;
  }

  // By the moves of a world, whose states decode() gives.
  template <Searchable World, class Decode = std::identity>
  std::vector<State> path(const World& world, Cost cost, Decode decode = {}) const {
    const Facts facts = facts_of(world);
    return path(cost, [&](Side side, const State& from, const State& to, Cost by) {
      if (facts.unit_costs ? by != 1 : facts.most_cost >= 0 && by > facts.most_cost) return false;
      const StateOf<World> head = decode(side == from_start ? to : from);
      bool found = false;
      world.for_each_successor(decode(side == from_start ? from : to),
                               [&](const StateOf<World>& next, Cost step, const auto& /*move*/) {
                                 found |= step == by && next == head;
                               });
      return found;
    });
  }

  std::vector<Step, CountingAllocator<Step>> steps{};
  std::optional<Step> meeting{};
  std::size_t steps_at_meeting = SIZE_MAX;
};

// The observer of a counted search. `log` is null unless a path is wanted.
template <class State>
struct CountingObserver {
  bool expand(const State& state, Cost cost, Side side = from_start) {
    budget.expand();
    if (log != nullptr) [[unlikely]] {
      keep(state, cost, side);
    }
    return true;
  }
  void generate(std::size_t count = 1) { budget.generate(count); }
  void meet(const State& state, Cost cost) {
    if (log == nullptr) return;
    log->meeting = {state, cost};
    log->steps_at_meeting = log->steps.size();
  }
  void work(std::uint64_t steps) { budget.work(steps); }
  [[gnu::noinline]] void keep(State state, Cost cost, Side side) {
    log->steps.push_back({std::move(state), cost, side});
  }

  Budget& budget;
  ExpansionLog<State>* log;
};

// An observer for a search whose expansions take a few nanoseconds. It tells the budget of many at
// a time, and still stops at exactly the limit.
template <class State>
class BatchedCounter {
 public:
  // The budget has counted no expansion yet.
  explicit BatchedCounter(CountingObserver<State> observer) : observer_(observer) {}

  void expand(const State& state, Cost cost) {
    if (--left_in_batch_ < 0) [[unlikely]] {
      begin_batch(state, cost);
    }
  }
  void generate() { ++generated_; }

  // Call it when the search ends.
  void flush() {
    observer_.generate(std::exchange(generated_, 0));
    const std::int64_t used = std::exchange(batch_, 0) - std::max<std::int64_t>(left_in_batch_, 0);
    left_in_batch_ = 0;
    observer_.budget.expand(used);
    allowed_ -= used;
  }

 private:
  static constexpr std::uint64_t kLargestBatch = 1024;

  [[gnu::noinline]] void begin_batch(State state, Cost cost) {
    flush();
    observer_.expand(state, cost);
    --allowed_;
    // A log needs to hear of every state.
    if (observer_.log == nullptr) left_in_batch_ = batch_ = std::min(kLargestBatch, allowed_);
  }

  CountingObserver<State> observer_;
  std::uint64_t allowed_ = observer_.budget.limits().max_expanded;
  std::int64_t batch_ = 0;
  std::int64_t left_in_batch_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace lockbench::detail
