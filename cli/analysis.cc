// The commands whose work is done in Python: in analysis/, plots/ and python/.
#include "bench/python.h"
#include "cli/commands.h"
#include "cli/flags.h"

namespace lockbench::detail {
namespace {

Operands results_operand() {
  return {"DIR", "a folder that sweep, merge or race --out wrote, or the JSON of ./bench", 1, 1};
}

std::vector<Flag> choice_flags() {
  return {
      {"--cells", "WORDS", "Only the workloads with all these words, such as \"grid maze\"", true},
      {"--solvers", "PATTERN", "Only these: a regular expression, or names and commas", true},
      {"--baseline", "SOLVER", "Give times as multiples of this solver's"}};
}

[[noreturn]] void hand_over(const char* command, const Arguments& arguments,
                            PythonNeeds needs = PythonNeeds::pandas) {
  Python(needs).become(command_line(command, arguments));
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Turn a picture, a ROS map, a matrix, GraphML or networkx's edges into a file for solve",
      {"FILE", "A .png or .pgm, a ROS .yaml, a matrix in .csv, a .graphml or an .edgelist", 1, 1},
      {{"--out", "FILE", "A .map for a grid, or a .csv for a graph"},
       {"--force", "", "Overwrite it"},
       {"--threshold", "N", "Pictures: a pixel is open from this brightness on, of 0 to 255"},
       {"--invert", "", "Pictures: dark is open"},
       {"--walls", "A,B", "Matrices: the numbers that are walls, or none"},
       {"--open", "A,B", "Matrices: or else those that are open"},
       {"--costs", "NUMBER=COST,...", "Matrices: what cells cost, or `values` for their numbers"},
       {"--weight", "NAME", "Graphs: the edges' attribute, or none (default: weight)"},
       {"--directed", "", "Take the edges of networkx's edge list as directed"},
       {"--undirected", "", "Take them as undirected"}},
      [](const Arguments& arguments) -> ExitStatus {
        hand_over("convert", arguments, PythonNeeds::matplotlib);  // which brings Pillow
      }};
}

Command merge_command() {
  return {"merge",
          "Join the parts of a sweep, or sweeps of different workloads",
          {"DIR...", "The result folder of every shard or study", 1, Operands::kAny},
          {{"--out", "DIR", "The folder to write"}},
          [](const Arguments& arguments) -> ExitStatus { hand_over("merge", arguments); }};
}

Command compare_command() {
  return {
      "compare",
      "Show what got faster or slower between two sweeps",
      {"OLD NEW", "Two result folders, or two JSON files of ./bench --benchmark_out", 2, 2},
      {{"--fail-above", "PERCENT",
        "Exit with 1 if a solver is surely slower by more than this, an answer changed, or no "
        "time can be judged"},
       {"--gate", "",
        "Also on new limits, more expansions, bytes or instructions, and missing solvers"},
       {"--control", "SOLVER",
        "A solver that you did not change, which shows the machine's drift; may be repeated", true},
       {"--json", "", "Print one JSON object"}},
      [](const Arguments& arguments) -> ExitStatus { hand_over("compare", arguments); }};
}

Command plot_command() {
  return {"plot", "Draw a result folder's figures and its report.html", results_operand(),
          join_flags({{{"--out", "DIR", "Write there (default: into the result folder)"},
                       {"--format", "png|svg|pdf", "pdf is for papers (default: png,svg)", true},
                       {"--only", "FIGURE", "Draw this figure alone, and no report", true}},
                      choice_flags()}),
          [](const Arguments& arguments) -> ExitStatus {
            hand_over("plot", arguments, PythonNeeds::both);
          }};
}

Command table_command() {
  return {"table", "Print a result folder as a table for a paper", results_operand(),
          join_flags({{{"--format", "markdown|latex|csv", "(default: markdown)"},
                       {"--summary", "",
                        "One table for a benchmark set: workloads down, and solvers across"},
                       {"--columns", "A,B",
                        "By their names in --format csv, such as workload_ns,mean_expanded"},
                       {"--rename", "SOLVER=NAME", "What to call a solver; may be repeated", true}},
                      choice_flags()}),
          [](const Arguments& arguments) -> ExitStatus { hand_over("table", arguments); }};
}

}  // namespace lockbench::detail
