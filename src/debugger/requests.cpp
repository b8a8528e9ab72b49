// What each request does.
#include "core/paths.hpp"
#include "debugger/adapter.hpp"
#include "driver/protocol/uri.hpp"

namespace migoi::debugger {
namespace {

constexpr const char* fault_filter = "faults";

std::string native_text(const fs::path& path) {
    std::string text = text_of(path);
    std::ranges::replace(text, '/', static_cast<char>(fs::path::preferred_separator));
    return text;
}

std::string required_text(const Json& arguments, const char* key) {
    if (!part(arguments, key).is_string()) throw Failure{"the request needs a string `" + std::string(key) + "`"};
    return text_in(arguments, key);
}

}  // namespace

void Adapter::dispatch(const Json& request) {
    static const std::map<std::string, Json (Adapter::*)(const Json&)> handlers{
        {"initialize", &Adapter::initialize},
        {"setBreakpoints", &Adapter::set_breakpoints},
        {"setExceptionBreakpoints", &Adapter::set_exception_breakpoints},
        {"configurationDone", &Adapter::configuration_done},
        {"threads", &Adapter::threads},
        {"stackTrace", &Adapter::stack_trace},
        {"scopes", &Adapter::scopes},
        {"variables", &Adapter::variables},
        {"setVariable", &Adapter::set_variable},
        {"evaluate", &Adapter::evaluate},
        {"source", &Adapter::source},
        {"exceptionInfo", &Adapter::exception_info},
        {"pause", &Adapter::pause},
        {"continue", &Adapter::go_on},
        {"next", &Adapter::step<Step::Kind::over>},
        {"stepIn", &Adapter::step<Step::Kind::in>},
        {"stepOut", &Adapter::step<Step::Kind::out>},
        {"stepBack", &Adapter::step_back<false>},
        {"reverseContinue", &Adapter::step_back<true>},
    };
    const std::string command = text_in(request, "command");
    if (command == "disconnect") {
        outbox_.answer(request, Json::object());
        return leave();
    }
    if (is_initialised_ == (command == "initialize")) throw Failure{"`initialize` comes first, and only once"};
    if (command == "launch" || command == "attach") {
        if (has_begun_) throw Failure{"the session has a program already"};
        return venue_.start(request);
    }
    const auto handler = handlers.find(command);
    if (handler == handlers.end()) throw Failure{"there is no request `" + command + "`"};
    outbox_.answer(request, (this->*handler->second)(part(request, "arguments")));
    if (command == "initialize") outbox_.tell("initialized");
}

Json Adapter::initialize(const Json& arguments) {
    first_line_ = flag_in(arguments, "linesStartAt1", true) ? 1 : 0;
    first_column_ = flag_in(arguments, "columnsStartAt1", true) ? 1 : 0;
    uses_uris_ = text_in(arguments, "pathFormat") == "uri";
    is_initialised_ = true;
    const Json faults{{"filter", fault_filter},
                      {"label", "Faults"},
                      {"description", "Stops where a script faults or an assert fails"},
                      {"default", true}};
    Json capabilities{{"exceptionBreakpointFilters", Json::array({faults})}};
    for (const char* name :
         {"supportsConfigurationDoneRequest", "supportsConditionalBreakpoints", "supportsHitConditionalBreakpoints",
          "supportsLogPoints", "supportsEvaluateForHovers", "supportsSetVariable", "supportsStepBack",
          "supportsExceptionInfoRequest", "supportsDelayedStackTraceLoading"})
        capabilities[name] = true;
    return capabilities;
}

Json Adapter::to_json(const Breakpoint& breakpoint) const {
    const Placement& placement = breakpoint.placement;
    Json json{
        {"id", breakpoint.id}, {"verified", placement.problem.empty()}, {"line", placement.line - 1 + first_line_}};
    if (!placement.problem.empty())
        json.update({{"message", placement.problem}, {"reason", placement.is_pending ? "pending" : "failed"}});
    return json;
}

Json Adapter::set_breakpoints(const Json& arguments) {
    const Json& file = part(arguments, "source");
    const bool is_built_in = count_in(file, "sourceReference") != 0;
    const std::string name = required_text(file, is_built_in ? "name" : "path");
    const fs::path path = path_of(protocol::path_in_uri(name).value_or(name));
    Json::array_t asked = list_in(arguments, "breakpoints");
    if (part(arguments, "breakpoints").is_null()) {
        for (const Json& line : list_in(arguments, "lines")) asked.push_back({{"line", line}});
    }
    std::vector<Breakpoint> wanted;
    for (const Json& one : asked) {
        if (part(one, "line").is_null()) throw Failure{"a breakpoint needs a `line`"};
        wanted.push_back({std::max(count_in(one, "line") + 1 - first_line_, 1U), text_in(one, "condition"),
                          text_in(one, "hitCondition"), text_in(one, "logMessage")});
    }
    // Before the launch, the file with its imports is the best guess at the program.
    std::unique_ptr<Scripts> guess;
    if (!has_begun_ && !venue_.is_game() && !wanted.empty()) {
        if (auto compiled = Scripts::compile({path}, detail::Config::release)) guess = std::move(*compiled);
    }
    Json placed = Json::array();
    for (const Breakpoint& breakpoint :
         breakpoints_.set(path, std::move(wanted), guess ? guess.get() : scripts(), why_no_scripts()))
        placed.push_back(to_json(breakpoint));
    arm();
    return {{"breakpoints", std::move(placed)}};
}

Json Adapter::set_exception_breakpoints(const Json& arguments) {
    Json placed = Json::array();
    const Json::array_t& filters = list_in(arguments, "filters");
    for (const Json& filter : filters) {
        placed.push_back({{"verified", filter == fault_filter}});
        if (filter != fault_filter) placed.back()["message"] = "the only filter is `faults`";
    }
    stops_at_faults_ = std::count(filters.begin(), filters.end(), Json(fault_filter)) != 0;
    return {{"breakpoints", std::move(placed)}};
}

Json Adapter::configuration_done(const Json& /*arguments*/) {
    is_configured_ = true;
    return Json::object();
}

Json Adapter::threads(const Json& /*arguments*/) {
    Json all = Json::array();
    for (const Thread& thread : target_ ? list_threads(target_->debuggee.world(), top_, is_stopped_ ? thread_ : 0)
                                        : std::vector<Thread>{{game_thread, "the game"}})
        all.push_back({{"id", thread.id}, {"name", thread.name}});
    return {{"threads", std::move(all)}};
}

Inspection& Adapter::stopped() {
    if (!is_stopped_) throw Failure{"notStopped"};
    return *inspection_;
}

StrandId Adapter::strand_in(const Json& arguments) {
    stopped();
    runtime::World& world = target_->debuggee.world();
    const std::uint32_t thread = count_in(arguments, "threadId");
    const StrandId strand = thread == thread_of(world, world.running) ? world.running : strand_of(world, thread);
    if (strand == 0 && thread != game_thread) throw Failure{"there is no thread " + std::to_string(thread)};
    return strand;
}

Json Adapter::to_json(const StackFrame& frame, std::uint32_t number) const {
    const core::Description& description = target_->debuggee.world().description;
    const core::RoutineInfo& routine = description.routines[frame.scope.routine];
    const bool is_script = scripts() != nullptr && frame.place.file != routine.cpp_path;
    std::error_code ignored;
    const fs::path path =
        is_script ? scripts()->path_of_file(routine.file) : fs::absolute(path_of(frame.place.file), ignored);
    Json file{{"name", text_of(path.filename())},
              {"path", uses_uris_ ? protocol::uri_for_path(text_of(path)) : native_text(path)}};
    if (path.empty())
        file = {{"name", scripts() != nullptr ? scripts()->description().files[routine.file].path : ""},
                {"sourceReference", routine.file + 1},
                {"presentationHint", "deemphasize"}};
    return {{"id", number},
            {"name", std::string(frame.place.routine) + (frame.is_native ? " (native)" : "")},
            {"source", std::move(file)},
            {"line", std::max(frame.place.line, 1U) - 1 + first_line_},
            {"column", first_column_}};
}

Json Adapter::stack_trace(const Json& arguments) {
    const StrandId strand = strand_in(arguments);
    const std::vector<std::uint32_t>& stack = stopped().stack(strand);
    const std::uint32_t levels = count_in(arguments, "levels");
    Json frames = Json::array();
    for (std::size_t at = count_in(arguments, "startFrame");
         at < stack.size() && (levels == 0 || frames.size() < levels); ++at)
        frames.push_back(to_json(stopped().frame(stack[at]), stack[at]));
    return {{"stackFrames", std::move(frames)}, {"totalFrames", stack.size()}};
}

Json Adapter::scopes(const Json& arguments) {
    Json all = Json::array();
    for (const Shown& scope : or_fail(stopped().scopes(count_in(arguments, "frameId"))))
        all.push_back({{"name", scope.name}, {"variablesReference", scope.reference}, {"expensive", false}});
    all[0]["presentationHint"] = "locals";
    return {{"scopes", std::move(all)}};
}

Json Adapter::to_json(const Shown& shown, const char* value_key) const {
    Json json{{value_key, shown.value}, {"variablesReference", is_stopped_ ? shown.reference : 0}};
    if (!shown.type.empty()) json["type"] = shown.type;
    if (shown.items != 0) json["indexedVariables"] = shown.items;
    return json;
}

Json Adapter::variables(const Json& arguments) {
    const std::uint32_t reference = count_in(arguments, "variablesReference");
    Json all = Json::array();
    if (text_in(arguments, "filter") == (stopped().has_items(reference) ? "named" : "indexed"))
        return {{"variables", std::move(all)}};
    for (const Shown& shown :
         or_fail(stopped().parts(reference, count_in(arguments, "start"), count_in(arguments, "count")))) {
        Json& json = all.emplace_back(to_json(shown, "value"));
        json["name"] = shown.name;
        if (!shown.expression.empty()) json["evaluateName"] = shown.expression;
        if (!shown.is_writable) json["presentationHint"] = {{"attributes", Json::array({"readOnly"})}};
    }
    return {{"variables", std::move(all)}};
}

Json Adapter::set_variable(const Json& arguments) {
    return to_json(or_fail(stopped().set(count_in(arguments, "variablesReference"), required_text(arguments, "name"),
                                         required_text(arguments, "value"))),
                   "value");
}

Json Adapter::evaluate(const Json& arguments) {
    const std::string text = required_text(arguments, "expression");
    const std::string context = text_in(arguments, "context");
    const Purpose purpose = context == "repl" || context.empty() ? Purpose::value_or_assignment : Purpose::value;
    const std::uint32_t frame = count_in(arguments, "frameId");
    if (is_stopped_ || frame != 0) return to_json(or_fail(stopped().evaluate(frame, text, purpose)), "result");
    if (!target_) throw Failure{why_no_scripts()};
    Inspection passing(target_->debuggee, target_->evaluator, top_);
    return to_json(or_fail(passing.evaluate(0, text, purpose)), "result");
}

Json Adapter::source(const Json& arguments) {
    const std::uint32_t file =
        count_in(part(arguments, "source"), "sourceReference", count_in(arguments, "sourceReference")) - 1;
    if (scripts() == nullptr || file >= scripts()->description().files.size()) throw Failure{"there is no such source"};
    return {{"content", scripts()->text_of_file(file)}};
}

Json Adapter::exception_info(const Json& /*arguments*/) {
    stopped();
    if (fault_ == nullptr) throw Failure{"the world is not stopped at a fault"};
    return {{"exceptionId", fault_->is_assert ? "assert" : "fault"},
            {"description", fault_->message},
            {"breakMode", "always"},
            {"details", {{"message", fault_->message}, {"stackTrace", to_text(*fault_)}}}};
}

Json Adapter::pause(const Json& arguments) {
    if (!target_) throw Failure{why_no_scripts()};
    if (is_stopped_) return Json::object();
    thread_ = count_in(arguments, "threadId");
    if (pause_ != Pause::at_update) pause_ = Pause::soon;
    return Json::object();
}

Json Adapter::go_on(const Json& /*arguments*/) {
    is_stopped_ = false;
    return {{"allThreadsContinued", true}};
}

template <Step::Kind kind>
Json Adapter::step(const Json& arguments) {
    const StrandId strand = strand_in(arguments);
    if (scripts() == nullptr) throw Failure{why_no_scripts()};
    step_.emplace(kind, target_->debuggee, strand, top_);
    is_stopped_ = false;
    return Json::object();
}

template <bool to_breakpoint>
Json Adapter::step_back(const Json& arguments) {
    stopped();
    const History& history = target_->history;
    const std::int32_t now = target_->debuggee.world().memory.frame;
    const std::optional<std::int32_t> earlier = history.before(now, to_breakpoint);
    const std::optional<std::int32_t> frame = earlier ? earlier : history.oldest();
    if (!frame || *frame > now || (*frame == now && top_ == nullptr))
        throw Failure{"no earlier frame is kept" + (history.problem().empty() ? "" : ": " + history.problem())};
    thread_ = count_in(arguments, "threadId");
    way_back_ = {*frame, to_breakpoint && earlier};
    is_stopped_ = false;
    return Json::object();
}

}  // namespace migoi::debugger
