find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)

# The built-in bots are a library of their own, so that turf-bot needs only the standard library.
file(GLOB roster CONFIGURE_DEPENDS roster/*.cpp)
add_library(turf_roster STATIC ${roster} cli/suggestion.cpp io/text.cpp)
target_link_libraries(turf_roster PUBLIC turf_bot PRIVATE turf_maps)
add_executable(turf-bot bot_main.cpp)
target_link_libraries(turf-bot PRIVATE turf_roster)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/arena/((commands|roster)/[^/]*|cli/suggestion\\.cpp|io/text\\.cpp)$")
list(FILTER sources EXCLUDE REGEX "/(bot_)?main\\.cpp$")
add_library(turf_arena STATIC ${sources})
target_link_libraries(turf_arena
  PUBLIC turf_roster turf_maps fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Boost::program_options OpenSSL::Crypto spdlog::spdlog SQLite3::SQLite3)

# Each commands/NAME_command.cpp defines NAMECommand(), and so becomes `turf NAME`.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
foreach(file IN LISTS commands)
  if(file MATCHES "/([a-z]+)_command\\.cpp$")
    string(SUBSTRING ${CMAKE_MATCH_1} 0 1 initial)
    string(SUBSTRING ${CMAKE_MATCH_1} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    set(name ${initial}${rest})
    string(APPEND declarations "std::unique_ptr<Subcommand> create${name}Command();\n")
    string(APPEND entries "      {\"${CMAKE_MATCH_1}\", create${name}Command},\n")
  endif()
endforeach()
configure_file(cli/catalogue.cpp.in catalogue.cpp @ONLY)
add_executable(turf main.cpp ${commands} ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp)
target_link_libraries(turf PRIVATE turf_arena)

# `turf bench` times the arena with this bot.
add_executable(turf-idle-bot bench/idle_bot/main.cpp)
add_dependencies(turf turf-idle-bot)

# A folder that needs more libraries or embedded files says so in a FOLDER/*.cmake of its own.
file(GLOB extensions CONFIGURE_DEPENDS */*.cmake)
foreach(extension IN LISTS extensions)
  include(${extension})
endforeach()

# In a unity build each folder is one translation unit, so its files' private names must differ.
set_target_properties(turf_arena PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(file IN LISTS sources)
  string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder "${file}")
  set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder})
endforeach()
