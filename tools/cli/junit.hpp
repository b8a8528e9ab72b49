// Test results as JUnit XML, within the schema `junit-10.xsd` of Jenkins's xUnit plug-in.
#pragma once
#include "cli/test_case.hpp"

namespace migoi::cli {

using JunitProperties = std::vector<std::pair<const char*, std::string>>;

/// Makes a suite of each run of results from one file. Every suite lists the properties.
std::string junit_xml(std::span<const TestResult> results, const JunitProperties& properties);

}  // namespace migoi::cli
