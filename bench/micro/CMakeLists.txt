# main() is in the library, so that a user's project gets the program by linking it.
lockbench_plain_library(bench main.cc benchmarks.cc console.cc)
target_link_libraries(lockbench_bench PUBLIC lockbench::sweep lockbench::domains
                      PRIVATE benchmark::benchmark)
# Before 1.8 a minimum time has no unit; from then on it must have one.
set_source_files_properties(main.cc PROPERTIES COMPILE_DEFINITIONS
  LOCKBENCH_SECONDS_UNIT="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")

lockbench_program(lockbench_bench_program bench lockbench::bench)
# `bench` is too common a name for a shared bin folder.
install(PROGRAMS $<TARGET_FILE:lockbench_bench_program> TYPE BIN RENAME lockbench-bench)
