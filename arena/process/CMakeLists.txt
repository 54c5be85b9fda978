turf_add_library(turf_process
  SOURCES access_router.cpp command_line.cpp cores.cpp cpu_affinity_guard.cpp environment.cpp file_access_log.cpp file_tracer.cpp
    interruption.cpp process_table.cpp subprocess.cpp supervisor.cpp supervisor_main.cpp supervisor_protocol.cpp
    turn_clock.cpp
  PUBLIC turf_util
  PRIVATE turf_text Boost::headers fmt::fmt Threads::Threads)
