// A bot with tunable parameters: a built-in bot, or a command line with a {NAME} placeholder per parameter.
#pragma once

#include <string>
#include <vector>

#include "arena/agents/registry.hpp"

namespace turf {

class TunableBot {
 public:
  // Each declaration has the form NAME=START,MIN,MAX. A built-in bot also accepts NAME=START, or only a
  // name or glob pattern; empty `declarations` selects all its int and float parameters. Throws UsageError.
  TunableBot(std::string bot, const std::vector<std::string>& declarations);

  const std::string& getBotSpec() const { return botSpec_; }
  const std::vector<ParameterInfo>& getParameters() const { return parameters_; }
  std::vector<double> getInitialValues() const;
  std::string formatSpec(const std::vector<double>& values) const;

 private:
  bool isBuiltin() const { return botSpec_.rfind('@', 0) == 0; }
  void declareBuiltinParameters(const std::string& declaration,
                                const std::vector<ParameterInfo>& builtinParameters);
  void declareExternalParameter(const std::string& declaration);
  void addParameter(const ParameterInfo& parameter);

  std::string botSpec_;
  std::vector<ParameterInfo> parameters_;
};

// Formats `value`, rounded to a precision relative to the parameter's range and clamped to that range.
std::string formatParameter(const ParameterInfo& parameter, double value);

}  // namespace turf
