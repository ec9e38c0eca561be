// open_lock(). It runs the search of `auto`, but parses its strings straight into the closed set,
// in vectors, since parsing is most of what a call costs.
#include <algorithm>

#include "core/vector_target.h"
#include "domains/lock/auto/classic.h"
#include "domains/lock/auto/four_digits.h"
#include "lockbench/lockbench.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "domains/lock/auto/open_lock.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lockbench::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Chosen on lists of 250, 500, 3,000 and 7,000 strings.
constexpr std::size_t kBlock = 16;
constexpr std::size_t kPrefetchBytes = 4096;

struct alignas(64) Block : std::array<std::uint32_t, kBlock> {};

HWY_INLINE bool gather_words(const std::string* codes, Block& words) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kBlock; ++i) {
    if (i % 2 == 0) __builtin_prefetch(reinterpret_cast<const char*>(codes + i) + kPrefetchBytes);
    if (codes[i].size() != 4) return false;
    words[i] = load_four(codes[i].data());
  }
  return true;
}

HWY_INLINE bool convert_to_ranks(const Block& words, Block& ranks) {
  const hn::CappedTag<std::uint32_t, kBlock> d;
  auto faults = hn::Zero(d);
  for (std::size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto digits = hn::Sub(hn::Load(d, &words[i]), hn::Set(d, kFourZeros));
    faults = hn::Or(faults, hn::Or(digits, hn::Add(digits, hn::Set(d, kPastNine))));
    const auto pairs =
        hn::And(hn::ShiftRight<8>(hn::Mul(digits, hn::Set(d, kJoinDigits))), hn::Set(d, kPairs));
    hn::Store(hn::ShiftRight<16>(hn::Mul(pairs, hn::Set(d, kJoinPairs))), d, &ranks[i]);
  }
  return hn::AllTrue(d, hn::Eq(hn::And(faults, hn::Set(d, kTopBits)), hn::Zero(d)));
}

bool mark_codes(const std::string* codes, std::size_t count, ClassicClosedSet& closed) {
  ClassicClosedSet::Stamp* const stamps = closed.stamps();
  const ClassicClosedSet::Stamp dead = closed.dead();
  if (count < kBlock) {
    for (const std::string& code : std::span(codes, count)) {
      if (code.size() != 4 || !are_digits(load_four(code.data()))) return false;
      stamps[rank_of_digits(load_four(code.data()))] = dead;
    }
    return true;
  }

  // SetKind a block only after the next is read lets the two overlap, which saves a quarter.
  // The last block repeats some codes, so there is no remainder.
  Block words;
  Block ranks;
  if (!gather_words(codes, words) || !convert_to_ranks(words, ranks)) return false;
  for (std::size_t first = kBlock; first < count; first += kBlock) {
    if (!gather_words(codes + std::min(first, count - kBlock), words)) return false;
#pragma GCC unroll 16
    for (const std::uint32_t rank : ranks) stamps[rank] = dead;
    if (!convert_to_ranks(words, ranks)) return false;
  }
#pragma GCC unroll 16
  for (const std::uint32_t rank : ranks) stamps[rank] = dead;
  return true;
}

}  // namespace lockbench::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockbench::detail {

bool mark_written_codes(std::span<const std::string> codes, ClassicClosedSet& closed) {
  return LOCKBENCH_DISPATCH(mark_codes)(codes.data(), codes.size(), closed);
}

}  // namespace lockbench::detail

namespace lockbench {

namespace {

constinit thread_local detail::ClassicClosedSet closed;

// The plain parser throws, naming the first bad code.
[[noreturn, gnu::cold]] void reject(std::span<const std::string> deadends,
                                    std::string_view target) {
  for (const std::string& code : deadends) Shape().parse_code(code);
  Shape().parse_code(target);
  throw std::logic_error("the two parsers disagree about a code");
}

}  // namespace

int open_lock(std::span<const std::string> deadends, std::string_view target) {
  using namespace detail;
  closed.reset();
  if (target.size() != 4 || !are_digits(load_four(target.data())) ||
      !mark_written_codes(deadends, closed)) {
    reject(deadends, target);
  }
  const std::uint32_t goal = rank_of_digits(load_four(target.data()));
  return goal == 0 ? 0 : static_cast<int>(solve_classic(closed, deadends.size(), 0, goal));
}

}  // namespace lockbench
#endif
