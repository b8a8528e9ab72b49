// Scripts, patterns and module files: through the formatter, the checker, both back ends' generators and the
// interpreter.
#include <array>

#include "compiler/cpp/generate.hpp"
#include "compiler/format/format.hpp"
#include "compiler/module_file.hpp"
#include "driver/sources.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/text_mutator.hpp"
#include "fuzz/worlds.hpp"

namespace migoi::fuzz {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t longest_source_seed = 10'000;

constexpr std::array script_snippets{"race { { § } wait 2 frames; }"sv,
                                     "sync { wait; { § } }"sv,
                                     "defer { § }"sv,
                                     "every (2 frames) { § }"sv,
                                     "for (var i in 0..3) { § }"sv,
                                     "for (var each in ¤) { § }"sv,
                                     "while (true) { § wait; }"sv,
                                     "if (frame > 1) { § }"sv,
                                     "outer: for (;;) { § break outer; }"sv,
                                     "switch (frame) { case 0, 1: { § } default: {} }"sv,
                                     "enter { § }"sv,
                                     "exit { § }"sv,
                                     "state Extra { § }"sv,
                                     "track Extra { § }"sv,
                                     "model Extra : ¤ { § }"sv,
                                     "wait;"sv,
                                     "wait 0.02 seconds;"sv,
                                     "wait until frame > 2;"sv,
                                     "wait ¤;"sv,
                                     "wait ¤();"sv,
                                     "start ¤();"sv,
                                     "¤();"sv,
                                     "destroy(me);"sv,
                                     "destroy(¤);"sv,
                                     "pause(me);"sv,
                                     "resume(me);"sv,
                                     "cancel(¤);"sv,
                                     "stop;"sv,
                                     "return;"sv,
                                     "break;"sv,
                                     "continue;"sv,
                                     "goto ¤;"sv,
                                     "goto next ¤;"sv,
                                     "spawn ¤{};"sv,
                                     "attach(me, ¤{});"sv,
                                     "send(me, ¤{});"sv,
                                     "broadcast(¤{});"sv,
                                     "on Destroyed(d) { print(me); }"sv,
                                     "print(¤);"sv,
                                     "print(\"{¤:.2}\");"sv,
                                     "var copy = ¤;"sv,
                                     "const fixed = ¤;"sv,
                                     "var many = [¤, ¤];"sv,
                                     "¤ = ¤;"sv,
                                     "¤ += ¤;"sv,
                                     "¤.push(¤);"sv,
                                     "¤.sort();"sv,
                                     "¤[¤] = ¤;"sv,
                                     "¤ zero;"sv,
                                     "¤[3] three;"sv,
                                     "map<¤, ¤> table;"sv,
                                     "@was(\"¤\")"sv,
                                     "assert(¤ == ¤, \"no\");"sv,
                                     "print(1 / (frame - 1));"sv,
                                     "private"sv,
                                     "override"sv,
                                     "static"sv,
                                     "export"sv,
                                     "extern"sv,
                                     "final"sv,
                                     "initial"sv,
                                     "import \"migoi/pattern\";"sv};

constexpr std::array shot_snippets{"loop § end"sv,
                                   "repeat 3 § end"sv,
                                   "if ¤ § end"sv,
                                   "if a § else\nend"sv,
                                   "pattern ¤ § end"sv,
                                   "pattern extra(¤, ¤) : ¤ § end"sv,
                                   "wait 1"sv,
                                   "fire ¤, aim, 2"sv,
                                   "fire bullet, ¤, ¤"sv,
                                   "fiber ¤"sv,
                                   "call ¤, ¤"sv,
                                   "return"sv,
                                   "vanish"sv,
                                   "var ¤ = ¤"sv,
                                   "¤ = ¤ + rand"sv,
                                   "gl.¤ = ¤"sv,
                                   "print ¤, ¤(1)"sv,
                                   "aging 0.4"sv,
                                   "include \"¤.shot\""sv};

constexpr std::array bulletml_snippets{
    "<repeat><times>3</times><action>§</action></repeat>"sv,
    "<action label=\"¤\">§</action>"sv,
    "<fire><bullet><action>§</action></bullet></fire>"sv,
    "<fire label=\"¤\"><bullet/></fire>"sv,
    "<wait>1</wait>"sv,
    "<vanish/>"sv,
    "<actionRef label=\"¤\"><param>$1 * -$rank</param></actionRef>"sv,
    "<fireRef label=\"¤\"/>"sv,
    "<fire><bulletRef label=\"¤\"><param>$rand % $2</param></bulletRef></fire>"sv,
    "<changeDirection><direction type=\"¤\">1 / 0</direction><term>$1</term></changeDirection>"sv,
    "<changeSpeed><speed type=\"sequence\">(1)</speed><term>2</term></changeSpeed>"sv,
    "<accel><vertical type=\"relative\">1</vertical><term>3</term></accel>"sv,
    "<![CDATA[§]]>"sv,
    "<¤>§</¤>"sv};

constexpr std::array module_snippets{"name ¤"sv,
                                     "open"sv,
                                     "base ../¤"sv,
                                     "base \".\""sv,
                                     "base ..\\main"sv,
                                     "import \"../¤/¤.migoi\";"sv,
                                     "model Extra : ¤ {}"sv,
                                     "private"sv,
                                     "override"sv};

std::vector<std::string> bundles_of(std::string_view extension) {
    std::vector<std::string> bundles;
    for (const fs::path& path : project_files({extension})) {
        const bool is_module = extension == ".module";
        Result<compiler::Inputs> inputs = driver::find_sources(is_module ? path.parent_path() : path);
        if (!inputs || fs::file_size(path) > longest_source_seed) continue;
        if (!is_module) inputs->module_file.clear();
        Bundler bundler(path);
        inputs->roots.push_back(inputs->roots.front().parent_path());
        inputs->read = [&](const fs::path& file) { return bundler.read(file); };
        compiler::Sources sources;
        compiler::Diagnostics diagnostics;
        compiler::load_units(*inputs, sources, diagnostics);
        if (bundler.text().size() <= longest_source_seed) bundles.push_back(bundler.text());
    }
    return bundles;
}

using Formatter = decltype(&compiler::format_script);

std::optional<std::string> formatted(Formatter format, const std::string& text) {
    compiler::Sources sources;
    sources.emplace_back("main", text);
    compiler::Diagnostics diagnostics;
    return format(sources, 0, diagnostics);
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter <= ' ' || letter > '~'; });
    return text;
}

void check_formatter(Formatter format, const Bundle& bundle) {
    const std::string text = compiler::decode_text(expect(bundle.read(bundle.main())));
    const std::optional<std::string> once = formatted(format, text);
    if (!once || *once == text) return;
    expect(without_spaces(*once) == without_spaces(text), "the formatter changes more than spaces:\n" + *once);
    expect(formatted(format, *once) == once, "the formatter changes its own output:\n" + *once);
}

compiler::Inputs inputs_in(const Bundle& bundle) {
    return {.files = {bundle.main()},
            .roots = {bundle.main().parent_path(), Bundle::root()},
            .read = [&](const fs::path& path) { return bundle.read(path); }};
}

void run_program(const Program& program) {
    Keeper keeper;
    World world(program, keeper.options());
    if (!world.start_main()) {
        for (const ModelInfo& model : program.models()) static_cast<void>(world.spawn(model.name));
    }
    keeper.exercise(world);
}

/// A pattern's author sees no script text, so the front end must find each mistake that it can know of.
void check_blame(const compiler::Compilation& compilation) {
    using enum compiler::Code;
    constexpr std::array of_patterns{bad_pattern, bad_import, too_large, too_deep, type_mismatch, no_overload};
    std::string misplaced;
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        if (!diagnostic.is_error) continue;
        const std::string& path = compilation.sources.at(diagnostic.span.file).path();
        const bool is_in_pattern = path.ends_with(".shot") || path.ends_with(".xml");
        if (!is_in_pattern || std::ranges::count(of_patterns, diagnostic.code) != 0) return;
        misplaced += compiler::to_text(diagnostic, compilation.sources);
    }
    expect(misplaced.empty(), "a pattern is translated into a wrong script:\n" + misplaced);
}

bool compile_and_run(const compiler::Inputs& inputs, std::string_view input) {
    const compiler::Compilation compilation = compiler::compile(inputs);
    for (const compiler::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        expect(diagnostic.span.begin <= diagnostic.span.end &&
                   diagnostic.span.end <= compilation.sources.at(diagnostic.span.file).text().size(),
               "a message points outside its file: " + diagnostic.message);
        static_cast<void>(compiler::to_text(diagnostic, compilation.sources));
    }
    check_blame(compilation);
    if (!compilation.program) return false;
    compiler::cpp::generate(*compilation.program, *compilation.description, "fuzzed", "From @SOURCE@.");
    constexpr std::array configs{Config::release, Config::debug, Config::release, Config::final};
    run_program(program_of(compilation, configs.at(input.size() % configs.size())));
    return true;
}

bool run_source(std::string_view input, std::string_view name, Formatter format) {
    const Bundle bundle(input, name);
    if (format != nullptr) check_formatter(format, bundle);
    return compile_and_run(inputs_in(bundle), input);
}

bool run_module(std::string_view input) {
    const Bundle bundle(input, compiler::module_file_name);
    compiler::Inputs inputs = inputs_in(bundle);
    inputs.module_file = bundle.main();
    inputs.list = [&](const fs::path& folder) -> Result<std::vector<fs::path>> {
        std::vector<fs::path> files;
        for (const auto& [path, text] : bundle.files()) {
            const fs::path listed = folder / path.filename();
            if (path.extension() != ".module" && fs::absolute(listed).lexically_normal() == path)
                files.push_back(listed);
        }
        if (files.empty()) return Error{"the folder holds no scripts"};
        return files;
    };
    Result<std::vector<fs::path>> own = inputs.list(bundle.main().parent_path());
    if (!own) return false;
    inputs.files = std::move(*own);
    return compile_and_run(inputs, input);
}

template <const auto& snippets>
void mutate_source(std::string& input, const std::string& donor, Dice& dice) {
    mutate_text(input, donor, snippets, dice);
}

}  // namespace

Target script_target() {
    return {"script", [] { return bundles_of(".migoi"); },
            [](std::string_view input) { return run_source(input, "main.migoi", compiler::format_script); },
            mutate_source<script_snippets>};
}

Target shot_target() {
    return {"shot", [] { return bundles_of(".shot"); },
            [](std::string_view input) { return run_source(input, "main.shot", compiler::format_shot); },
            mutate_source<shot_snippets>};
}

Target bulletml_target() {
    return {"bulletml", [] { return bundles_of(".xml"); },
            [](std::string_view input) { return run_source(input, "main.xml", nullptr); },
            mutate_source<bulletml_snippets>};
}

Target module_target() {
    return {"module", [] { return bundles_of(".module"); }, run_module, mutate_source<module_snippets>};
}

}  // namespace migoi::fuzz
