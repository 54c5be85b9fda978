// Parses the values that users type.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace turf {

// An invalid command line. The message is printed with a reference to --help.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Each overload throws UsageError unless all of `text` parses as a finite value of the type.
void parseValue(const std::string& text, int& value);
void parseValue(const std::string& text, int64_t& value);
void parseValue(const std::string& text, double& value);
void parseValue(const std::string& text, float& value);
void parseValue(const std::string& text, std::string& value);
template <class Value>
void parseValue(const std::string& text, std::optional<Value>& value) {
  parseValue(text, value.emplace());
}
template <class Value>
void parseValue(const std::string& text, std::vector<Value>& values) {
  parseValue(text, values.emplace_back());
}

}  // namespace turf
