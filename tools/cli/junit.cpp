#include "cli/junit.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include <algorithm>
#include <chrono>
#include <sstream>

#include "core/markup.hpp"

namespace migoi::cli {
namespace {

using core::fit_for_xml;
using Kind = TestFailure::Kind;

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
    node.append_attribute(attribute).set_value(fit_for_xml(value).c_str());
}

pugi::xml_node add_text(pugi::xml_node parent, const char* element, std::string_view text) {
    pugi::xml_node node = parent.append_child(element);
    node.text().set(fit_for_xml(text).c_str());
    return node;
}

std::string time_text(double seconds) { return fmt::format("{:.3f}", seconds); }

/// In UTC, without a zone, as Ant writes it.
std::string timestamp() {
    using namespace std::chrono;
    const auto now = floor<seconds>(system_clock::now());
    const year_month_day date(floor<days>(now));
    const hh_mm_ss time(now - floor<days>(now));
    return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, time.hours().count(), time.minutes().count(), time.seconds().count());
}

/// Readers take what precedes the last dot for a package, so `ai/guard.migoi` becomes `ai.guard`.
std::string class_name(const std::string& file) {
    std::string name = file.substr(0, file.rfind('.'));
    std::ranges::replace(name, '/', '.');
    return name;
}

void set_totals(pugi::xml_node node, std::span<const TestResult> results) {
    std::size_t failures = 0;
    std::size_t errors = 0;
    double seconds = 0;
    for (const TestResult& result : results) {
        if (result.failure) ++(result.failure->kind == Kind::assertion ? failures : errors);
        seconds += result.seconds;
    }
    set(node, "tests", std::to_string(results.size()));
    set(node, "failures", std::to_string(failures));
    set(node, "errors", std::to_string(errors));
    set(node, "time", time_text(seconds));
}

void add_failure(pugi::xml_node test, const TestFailure& failure) {
    const bool is_assert = failure.kind == Kind::assertion;
    const pugi::xml_node node = add_text(test, is_assert ? "failure" : "error", failure.report);
    set(node, "type", is_assert ? "assert" : (failure.kind == Kind::fault ? "fault" : "unfinished"));
    set(node, "message", failure.message);
}

void add_case(pugi::xml_node suite, const TestResult& result) {
    const pugi::xml_node test = suite.append_child("testcase");
    set(test, "name", result.test.name);
    set(test, "classname", class_name(result.test.file));
    set(test, "time", time_text(result.seconds));
    if (result.failure) add_failure(test, *result.failure);
    if (!result.printed.empty()) add_text(test, "system-out", result.printed);
}

void add_suite(pugi::xml_node suites, std::span<const TestResult> results, const JunitProperties& properties) {
    pugi::xml_node suite = suites.append_child("testsuite");
    set(suite, "name", results.front().test.file);
    set_totals(suite, results);
    set(suite, "skipped", "0");
    set(suite, "timestamp", timestamp());
    pugi::xml_node list = suite.append_child("properties");
    for (const auto& [name, value] : properties) {
        const pugi::xml_node property = list.append_child("property");
        set(property, "name", name);
        set(property, "value", value);
    }
    for (const TestResult& result : results) add_case(suite, result);
}

}  // namespace

std::string junit_xml(std::span<const TestResult> results, const JunitProperties& properties) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    const pugi::xml_node suites = document.append_child("testsuites");
    set_totals(suites, results);
    for (auto first = results.begin(); first != results.end();) {
        const auto is_elsewhere = [&](const TestResult& result) { return result.test.file != first->test.file; };
        const auto end = std::find_if(first, results.end(), is_elsewhere);
        add_suite(suites, {first, end}, properties);
        first = end;
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace migoi::cli
