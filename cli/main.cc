// Parses the command line and runs a command. Only this file includes CLI11, which is slow to
// compile.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <new>

#include "bench/process/supervisor.h"
#include "cli/commands.h"
#include "core/domain.h"
#include "core/text.h"
#include "core/workers.h"
#include "race/race.h"

namespace lockbench::detail {
namespace {

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App* const parser = app.add_subcommand(command.name, command.help);
  if (const Operands& operands = command.operands; !operands.name.empty()) {
    // Operands are taken as they come: CLI11 would split a file named "[a,b]" into two.
    parser->allow_extras();
    parser->footer("Operands:\n  " + operands.name + "  " + operands.help);
  }
  for (const Flag& flag : command.flags) {
    if (flag.value.empty()) {
      parser->add_flag_callback(
          flag.name, [&] { arguments.set(flag.name, ""); }, flag.help);
    } else {
      // One value at a time, and as it is: CLI11 would split "[a,b]" for a vector.
      CLI::Option* const option = parser->add_option(
          flag.name,
          [&](const CLI::results_t& values) {
            for (const std::string& value : values) arguments.flags.emplace(flag.name, value);
            return true;
          },
          flag.help);
      option->type_name(flag.value);
      if (flag.repeats) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
  }
}

void take_operands(const Command& command, const std::vector<std::string>& before_dashes,
                   const std::vector<std::string>& after_dashes, Arguments& arguments) {
  std::vector<std::string> flags;
  for (const Flag& flag : command.flags) flags.push_back(flag.name);
  for (const std::string& word : before_dashes) {
    if (word.size() > 1 && word[0] == '-') {
      throw std::invalid_argument(unknown_name("flag", word, flags) +
                                  " (a file name that begins with a dash goes after --)");
    }
  }
  arguments.operands = before_dashes;
  arguments.operands.insert(arguments.operands.end(), after_dashes.begin(), after_dashes.end());
  const Operands& expected = command.operands;
  const auto given = std::ssize(arguments.operands);
  if (given < expected.least) {
    throw std::invalid_argument(command.name + " needs " + expected.name + ": " + expected.help);
  }
  if (expected.most != Operands::kAny && given > expected.most) {
    throw std::invalid_argument(command.name + " was not expecting " +
                                quote(arguments.operands[expected.most]));
  }
}

int parse_and_run(const std::vector<Command>& commands, std::vector<std::string> words) {
  CLI::App app("Which data structures make shortest-path search fast?", "lockbench");
  app.set_version_flag("--version", "lockbench " LOCKBENCH_VERSION);
  app.require_subcommand(0, 1);
  Arguments arguments;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    // Declaring them all takes longer than many a run.
    if (words.empty() || words[0].starts_with('-') || words[0] == command.name)
      declare(app, command, arguments);
    names.push_back(command.name);
  }
  const auto named = std::find(names.begin(), names.end(), words.empty() ? "" : words[0]);
  if (!words.empty() && !words[0].starts_with('-') && named == names.end()) {
    throw std::invalid_argument(unknown_name("command", words[0], names));
  }

  const auto dashes = std::find(words.begin(), words.end(), "--");
  // CLI11 would take the next word as the value.
  for (auto word = words.begin(); word != dashes; ++word) {
    if (!word->starts_with("--") || word->find('=') != word->size() - 1) continue;
    throw std::invalid_argument(word->substr(0, word->size() - 1) + " is empty");
  }
  const std::vector<std::string> after_dashes(dashes + (dashes == words.end() ? 0 : 1),
                                              words.end());
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(dashes), words.rend()));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  }
  if (named == names.end()) {
    std::cerr << app.help();
    return bad_input;
  }
  const Command& command = commands[named - names.begin()];
  take_operands(command, app.get_subcommand(command.name)->remaining(), after_dashes, arguments);
  return command.run(arguments);
}

int fail(ExitStatus status, std::string message) {
  std::cout.exceptions(std::ios::goodbit);
  std::replace(message.begin(), message.end(), '\n', ' ');
  std::cerr << "lockbench: " << message << '\n';
  return status;
}

std::vector<Command> all_commands() {
  std::vector<Command> commands = {solve_command(),   generate_command(), convert_command(),
                                   list_command(),    sweep_command(),    merge_command(),
                                   compare_command(), show_command(),     plot_command(),
                                   table_command(),   race_command()};
  for (const std::string& name : domain_names()) {
    for (const Command& command : find_domain(name).commands) commands.push_back(command);
  }
  return commands;
}

}  // namespace
}  // namespace lockbench::detail

int main(int argc, char** argv) {
  using namespace lockbench::detail;
  if (argc > 4 && argv[1] == std::string_view(kSupervise)) supervise(argv + 2);
  register_our_domains();
  use_fewer_threads_if_refused();
  std::ios::sync_with_stdio(false);
  std::cout.exceptions(std::ios::badbit);
  try {
    const int status = parse_and_run(all_commands(), {argv + 1, argv + argc});
    std::cout.flush();
    return status;
  } catch (const LimitReached& limit) {
    return fail(stopped_at_limit, limit.what());
  } catch (const std::bad_alloc&) {
    return fail(stopped_at_limit, "out of memory");
  } catch (const std::exception& error) {
    if (!std::cout.bad()) return fail(bad_input, error.what());
    return fail(bad_input, std::string("cannot write the output: ") + std::strerror(errno));
  }
}
