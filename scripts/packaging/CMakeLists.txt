include(GNUInstallDirs)

if(TURF_AVX2)
  add_library(turf_require_avx2 OBJECT require_avx2.cpp)
  target_compile_options(turf_require_avx2 PRIVATE -mno-avx -mno-bmi -mno-bmi2 -mno-popcnt)
  target_link_libraries(turf PRIVATE turf_require_avx2)
  target_link_libraries(turf-bot PRIVATE turf_require_avx2)
  set(processor_note "\nThis build needs a processor with AVX2 and BMI2.")
endif()

set(completions ${CMAKE_CURRENT_BINARY_DIR}/turf.bash ${CMAKE_CURRENT_BINARY_DIR}/turf.fish)
add_custom_command(OUTPUT ${completions} DEPENDS turf
  COMMAND turf completion bash > turf.bash
  COMMAND turf completion fish > turf.fish)
add_custom_target(turf_completions ALL DEPENDS ${completions})

install(TARGETS turf turf-bot turf-idle-bot)
install(PROGRAMS ../distribute TYPE BIN RENAME turf-distribute)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/turf.bash OPTIONAL RENAME turf
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/turf.fish OPTIONAL
  DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICES TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The turf project")
set(CPACK_PACKAGE_VENDOR "The turf project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Arena and bot for the contest Keep Off The Grass")
set(CPACK_PACKAGE_DESCRIPTION
  "Plays, rates and replays games between any bots, and writes the file to submit.${processor_note}")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, git")
include(CPack)
