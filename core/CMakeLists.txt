lockbench_library(core
  budget.cc command.cc csv_record.cc domain.cc files.cc fixed_point.cc levels.cc line_reader.cc machine.cc
  program.cc progress.cc table.cc text.cc thread_use.cc vector_target.cc workers.cc
  zeroed_array.cc)
# std::regex is slow to compile with the optimiser.
set_source_files_properties(domain.cc PROPERTIES COMPILE_OPTIONS -O0)
# Apart, so that a program that does not need oneTBB does not load it.
set_source_files_properties(workers.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(lockbench_core PRIVATE absl::strings fmt::fmt hwy::hwy TBB::tbb ZLIB::ZLIB)
