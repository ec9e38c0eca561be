#include "core/command.h"

#include "core/text.h"

namespace lockbench::detail {

bool Arguments::has(const std::string& flag) const { return flags.contains(flag); }

std::optional<std::string> Arguments::text(const std::string& flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Arguments::texts(const std::string& flag) const {
  std::vector<std::string> values;
  for (auto [at, end] = flags.equal_range(flag); at != end; ++at) values.push_back(at->second);
  return values;
}

void Arguments::set(const std::string& flag, const std::string& value) {
  flags.erase(flag);
  flags.emplace(flag, value);
}

std::vector<Flag> join_flags(std::initializer_list<std::vector<Flag>> groups) {
  std::vector<Flag> flags;
  for (const auto& group : groups) flags.insert(flags.end(), group.begin(), group.end());
  return flags;
}

std::vector<Flag> recipe_flags() {
  return {{"--family", "NAME",
           "Generate problems of this kind; see `lockbench list` (default: the first there)"},
          {"--shape", "SHAPE", "The size of the world, such as 4x10; see `lockbench list`"},
          {"--seed", "N", "Another seed gives other instances (default: 1)"}};
}

std::vector<Flag> limit_flags() {
  return {{"--max-memory", "SIZE",
           "Stop a search at this much, such as 500M (default: 3/4 of the memory)"},
          {"--max-expanded", "N", "Stop a search after N states"},
          {"--max-seconds", "N", "Stop a search after N seconds"}};
}

Limits read_limits(const Arguments& arguments, Limits limits) {
  if (const auto text = arguments.text("--max-memory")) {
    limits.max_bytes = parse_size("--max-memory", *text);
  }
  if (const auto text = arguments.text("--max-expanded")) {
    limits.max_expanded = parse_count("--max-expanded", *text);
  }
  if (const auto text = arguments.text("--max-seconds")) {
    limits.max_seconds = parse_number("--max-seconds", *text, 1e-9, 1e9);
  }
  return limits;
}

int read_threads(const Arguments& arguments, int by_default) {
  const auto text = arguments.text("--threads");
  return text ? static_cast<int>(parse_count("--threads", *text, 1, kMostThreads)) : by_default;
}

}  // namespace lockbench::detail
