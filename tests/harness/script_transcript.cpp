#include "harness/script_transcript.hpp"

#include <sstream>

#include "driver/trace.hpp"
#include "support/programs.hpp"

namespace migoi::testing {
namespace {

constexpr std::size_t most_frames = 100'000;

std::string first_mismatch(std::string_view what, const std::vector<std::string>& got,
                           const std::vector<std::string>& wanted) {
    const auto [left, right] = std::ranges::mismatch(got, wanted);
    if (left == got.end() && right == wanted.end()) return "";
    return fmt::format("{} {} is `{}`, not `{}`", what, left - got.begin() + 1, left != got.end() ? *left : "(absent)",
                       right != wanted.end() ? *right : "(absent)");
}

}  // namespace

driver::Host test_host(const ScriptCase& script, const std::shared_ptr<double>& ticks) {
    const auto bindings = std::make_shared<Bindings>();
    bindings->function("cpu_seconds", [ticks] { return *ticks += 1; });
    return {.limits = script.limits, .bindings = bindings};
}

Transcript record(const driver::ProgramPointer& program, const ScriptCase& script, const Disturbance& disturb,
                  std::size_t stride) {
    const cli::Request& request = script.request;
    Transcript transcript;
    std::ostringstream out;
    std::optional<driver::Run> run;
    const auto note_memory = [&] {
        transcript.bytes_in_use = run->world().arena.bytes_in_use();
        transcript.most_bytes_in_use = std::max(transcript.most_bytes_in_use, transcript.bytes_in_use);
    };
    const auto ticks = std::make_shared<double>();
    driver::Host host = test_host(script, ticks);
    host.print = [&](std::string_view line) { out << line << '\n'; };
    host.on_fault = [&](const runtime::FaultReport& fault) {
        transcript.errors += runtime::to_text(fault);
        transcript.stacks.push_back(fault.stack);
        transcript.status = cli::ExitStatus::faulted;
        note_memory();
    };
    std::optional<driver::Trace> trace;
    if (request.trace == "-") trace.emplace(out, request.emitter);

    run = must(driver::Run::blank(program, request.run, std::move(host)));
    if (const Status begun = run->begin(); !begun) throw std::runtime_error(begun.error().message);
    const auto between_steps = [&] {
        const bool is_due = transcript.hashes.empty() || transcript.hashes.size() % stride == stride / 2;
        const runtime::Scoped<double> clock_stands_still(*ticks, *ticks);
        if (is_due && disturb) disturb(*run);
        transcript.hashes.push_back(is_due || run->is_over() ? driver::hash_text(run->world()) : "");
        note_memory();
    };
    between_steps();
    const Result<Done> finished = run->finish([&] {
        if (trace) trace->add_frame(*run);
        between_steps();
        if (transcript.hashes.size() > most_frames) throw std::runtime_error("`main` does not end:\n" + out.str());
    });
    if (!finished) transcript.status = cli::ExitStatus::bad_input;
    if (request.hash) out << "hash: " << transcript.hashes.back() << '\n';
    transcript.errors += error_of(finished);
    transcript.output = lines_of(out.str());
    return transcript;
}

std::string difference(const Transcript& got, const Transcript& wanted) {
    if (got.output != wanted.output) return first_mismatch("output line", got.output, wanted.output);
    if (got.errors != wanted.errors) return first_mismatch("fault line", lines_of(got.errors), lines_of(wanted.errors));
    if (got.stacks != wanted.stacks) return "the stacks of the faults differ";
    return first_mismatch("hash", got.hashes, wanted.hashes);
}

}  // namespace migoi::testing
