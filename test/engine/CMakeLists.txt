turf_add_tests(engine
  SOURCES bitboard_test.cpp conformance_test.cpp protocol_test.cpp referee/referee_test.cpp
    route_test.cpp step_test.cpp)
