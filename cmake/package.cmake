# What is installed beside the targets, and the Debian package.
include(CMakePackageConfigHelpers)

install(DIRECTORY include/lockbench TYPE INCLUDE)
# A user's part is compiled into our search templates, so their headers go along.
install(DIRECTORY core algorithms domains DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lockbench
        FILES_MATCHING PATTERN "*.h")
install(DIRECTORY studies DESTINATION ${CMAKE_INSTALL_DATADIR}/lockbench)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN "build*" EXCLUDE)
# What the manual shows and links to.
install(DIRECTORY results/reference DESTINATION ${CMAKE_INSTALL_DOCDIR}/results
        FILES_MATCHING PATTERN "*.png" PATTERN "summary.csv")

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lockbench)
write_basic_package_version_file(lockbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT lockbench-targets NAMESPACE lockbench:: DESTINATION ${package_folder})
install(FILES cmake/lockbench-config.cmake cmake/lockbench-programs.cmake
              ${PROJECT_BINARY_DIR}/lockbench-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The lockbench maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For the analysis, `race`, solvers that are compiled on demand, and find_package(lockbench).
  set(needed g++ python3 python3-matplotlib python3-pandas libabsl-dev libbenchmark-dev libfmt-dev
      libhwy-dev libtbb-dev libtomlplusplus-dev libboost${Boost_VERSION}-dev zlib1g-dev)
  list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, python3-networkx, python3-yaml")
  include(CPack)
endif()
