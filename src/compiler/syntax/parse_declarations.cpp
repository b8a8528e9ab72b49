#include <algorithm>
#include <array>

#include "compiler/syntax/parser.hpp"

namespace migoi::compiler {
namespace {

using ast::Decl;
using Kind = Decl::Kind;

/// In the order of the bits of `Decl::Modifier`.
constexpr std::array<std::string_view, 9> modifier_words{"private", "export", "static", "override", "initial",
                                                         "final",   "debug",  "pure",   "extern"};

constexpr std::string_view only_tasks_are_tests = "only a top-level task can be a `@test`";

unsigned modifier_of(std::string_view word) {
    const auto found = std::ranges::find(modifier_words, word);
    return found != modifier_words.end() ? 1U << (found - modifier_words.begin()) : 0;
}

unsigned allowed_at_top_level(const Decl& decl) {
    if (decl.kind == Kind::model)
        return Decl::is_debug | Decl::is_extern | (decl.has(Decl::is_extern) ? 0 : Decl::is_private);
    if (decl.kind == Kind::event || decl.kind == Kind::component)
        return Decl::is_extern | (decl.has(Decl::is_extern) ? 0 : Decl::is_private);
    if (decl.kind == Kind::task) return Decl::is_private | Decl::is_extern;
    if (decl.kind != Kind::function) return Decl::is_private;
    return Decl::is_private | Decl::is_debug | Decl::is_extern | (decl.has(Decl::is_extern) ? Decl::is_pure : 0);
}

unsigned allowed_in_model(const Decl& decl) {
    switch (decl.kind) {
        case Kind::variable:
            return Decl::is_private | Decl::is_static |
                   (decl.variable.is_const || decl.has(Decl::is_static | Decl::is_private) ? 0 : Decl::is_export);
        case Kind::function:
            if (decl.has(Decl::is_hand_written))
                return Decl::is_private | Decl::is_debug | Decl::is_override | Decl::is_pure;
            return Decl::is_private | Decl::is_debug | Decl::is_static |
                   (decl.has(Decl::is_static) ? 0 : Decl::is_override);
        case Kind::task:
            if (decl.has(Decl::is_hand_written)) return Decl::is_private | Decl::is_override;
            return Decl::is_private | Decl::is_static | (decl.has(Decl::is_static) ? 0 : Decl::is_override);
        case Kind::handler: return Decl::is_private | Decl::is_override;
        case Kind::state: return Decl::is_private | Decl::is_override | Decl::is_initial | Decl::is_final;
        case Kind::track: return Decl::is_private;
        default: return 0;
    }
}

std::string advice_against(std::string_view modifier, const Decl& decl) {
    if (modifier == "extern") return "only a top-level function, task, event, component or model can be `extern`";
    if (modifier == "static" && decl.has(Decl::is_hand_written)) return "a `static` one has its body in the script";
    return "remove it";
}

}  // namespace

void Parser::guarded_declaration(Scope scope, std::vector<Decl>& out) {
    const std::size_t start = at_;
    const std::size_t first = out.size();
    std::vector<std::string> comments = comments_before();
    try {
        declaration(scope, out);
        if (out.size() > first) out[first].comments = {std::move(comments), comment_after(), out[first].comments.was};
    } catch (const Abandoned&) {
        skip_broken(start);
    }
}

void Parser::declaration(Scope scope, std::vector<Decl>& out) {
    if (accept(";")) return;
    if (scope == Scope::file && is("import") && (!is_name(1) || is(".", 2) || is("/", 2))) return import();
    if (scope == Scope::file) is_in_extern_model_ = false;
    Decl decl;
    decl.comments.was = attributes(&decl);
    decl.start = peek().span;
    const std::vector<ast::Name> words = modifiers();
    for (const ast::Name& word : words) decl.modifiers |= static_cast<std::uint16_t>(modifier_of(word.text));

    const std::size_t after = after_type(0);
    const bool is_routine =
        (is("task") && (is_name(1) || is("(", 1))) || (after != 0 && is_name(after) && is("(", after + 1));
    const bool is_whole =
        scope == Scope::file ? type_declaration(decl) : scope != Scope::structure && model_part(scope, decl);
    if (!is_whole && (scope == Scope::track || scope == Scope::state)) fail_expected("a state");
    if (!is_whole && is_routine && scope == Scope::structure) {
        fail_foreign(peek().span, "functions in structs", "write it outside; `a.f(b)` calls `f(a, b)`");
    }
    if (!is_whole && is_routine) routine(decl);
    if (is_whole || is_routine) {
        apply_modifiers(words, scope, decl);
        out.push_back(std::move(decl));
        return;
    }
    if (!is("var") && !is("const") && (after == 0 || !is_name(after)))
        fail_expected(scope == Scope::file ? "a declaration" : "a member");
    std::vector<ast::Variable> declared = variables();
    expect_semicolon();
    for (ast::Variable& variable : declared) {
        decl.name = variable.name;
        decl.variable = std::move(variable);
        apply_modifiers(words, scope, decl);
        out.push_back(decl);
        decl.comments.was.clear();
    }
}

void Parser::import() {
    advance();
    ast::Import result;
    result.path = plain_string("a path in quotes");
    if (accept("as")) result.alias = name("a name");
    expect_semicolon();
    unit_.imports.push_back(std::move(result));
}

std::string Parser::attributes(Decl* decl) {
    std::string was;
    while (accept("@")) {
        if (is("test")) {
            test_attribute(decl);
            continue;
        }
        const bool is_header = decl != nullptr && is("header");
        if (!is_header && !is("was")) fail_expected(decl != nullptr ? "`was`, `header` or `test`" : "`was`");
        advance();
        expect("(");
        if (is_header) {
            decl->header = {plain_string("the header's path in quotes")};
            if (accept(",")) decl->header.push_back(plain_string("the C++ name in quotes"));
        } else {
            was = plain_string("the old name in quotes").text;
        }
        expect(")");
    }
    return was;
}

void Parser::test_attribute(Decl* decl) {
    const Span span = advance().span;
    if (decl != nullptr) decl->modifiers |= Decl::is_test;
    if (decl == nullptr) diagnostics_.error(Code::bad_modifier, span, "{}", only_tasks_are_tests);
    if (!is("(") || after_brackets(0) == 0 || is("(", after_brackets(0) + 1)) return;
    diagnostics_.error(Code::bad_modifier, peek().span, "`@test` takes no arguments");
    at_ += after_brackets(0);
}

void Parser::refuse_unfit_test(Scope scope, Decl& decl) {
    if (!decl.has(Decl::is_test)) return;
    const auto refuse = [&](Span span, std::string_view message, const char* advice) {
        diagnostics_.error(Code::bad_modifier, span, "{}", message).help(advice);
        decl.modifiers ^= Decl::is_test;
    };
    if (scope != Scope::file) {
        refuse(decl.name.span, only_tasks_are_tests, "write the test outside, and let it `spawn` what it needs");
    } else if (decl.kind != Kind::task) {
        refuse(decl.name.span, only_tasks_are_tests, "write `@test task name() { }`; it need not wait");
    } else if (decl.has(Decl::is_extern)) {
        refuse(decl.name.span, "a test cannot be `extern`", "write a test that waits for it");
    } else if (decl.name.text == "main") {
        refuse(decl.name.span, "`main` cannot be a test", "name the test after what it checks");
    } else if (!decl.parameters.empty()) {
        refuse(decl.parameters[0].name.span, "a test takes no parameters", "write a test that waits for this task");
    } else if (decl.result && decl.result->name.text != "void") {
        refuse(decl.result->span, "a test has no result", "it passes unless it faults, so use `assert`");
    }
}

void Parser::refuse_misplaced_header(Decl& decl) {
    if (decl.header.empty() || (decl.kind == Kind::function && decl.has(Decl::is_extern))) return;
    diagnostics_.error(Code::bad_modifier, decl.header.front().span, "only an `extern` function has a `@header`");
    decl.header.clear();
}

std::vector<ast::Name> Parser::modifiers() {
    std::vector<ast::Name> words;
    while (peek(1).kind == Token::Kind::word || is("(", 1)) {
        if (is("public") || is("virtual"))
            fail_foreign(peek().span, fmt::format("`{}`", peek().text),
                         "leave it out: everything is, unless marked `private`");
        if (peek().kind != Token::Kind::word || modifier_of(peek().text) == 0) break;
        ast::Name word = name("a modifier");
        if (std::ranges::count(words, word.text, &ast::Name::text) == 0) {
            words.push_back(std::move(word));
        } else {
            diagnostics_.error(Code::bad_modifier, word.span, "`{}` is written twice", word.text)
                .fix("remove it", {word.span, ""});
        }
    }
    return words;
}

void Parser::apply_modifiers(const std::vector<ast::Name>& words, Scope scope, Decl& decl) {
    const unsigned allowed =
        scope == Scope::file ? allowed_at_top_level(decl) : (scope == Scope::structure ? 0 : allowed_in_model(decl));
    for (const ast::Name& word : words) {
        if ((modifier_of(word.text) & allowed) != 0) continue;
        Diagnostic& error =
            diagnostics_.error(Code::bad_modifier, word.span, "`{}` does not apply to `{}`", word.text, decl.name.text);
        error.fix(advice_against(word.text, decl), {word.span, ""});
    }
    decl.modifiers &= static_cast<std::uint16_t>(allowed | Decl::is_hand_written | Decl::is_test);
    refuse_misplaced_header(decl);
    refuse_unfit_test(scope, decl);
}

bool Parser::type_declaration(Decl& decl) {
    if (!is_name(1) || (!is("{", 2) && !is(":", 2) && !is(";", 2))) return false;
    if (is("class"))
        fail_foreign(peek().span, "`class`", "write `model` for something with behaviour, or `struct` for plain data");
    if (is("state") && is("{", 2)) fail_foreign(peek().span, "states outside a model", "put it in a `model`");
    if (is("component") && is("{", 2) && !decl.has(Decl::is_extern))
        fail_foreign(peek().span, "components of a script's own", "write `extern component`, or use a `model`");
    const bool is_component = is("component") && decl.has(Decl::is_extern);
    if (!is("struct") && !is("event") && !is("enum") && !is("model") && !is_component) return false;
    const std::string_view keyword = advance().text;
    decl.name = name("a name");
    if (keyword == "enum") {
        decl.kind = Kind::enumeration;
        enum_members(decl);
    } else if (keyword == "model") {
        decl.kind = Kind::model;
        if (accept(":")) decl.result = type();
        if (is(","))
            fail_foreign(peek().span, "multiple inheritance",
                         "extend one model, and `attach` the others to the entity");
        is_in_extern_model_ = decl.has(Decl::is_extern);
        members(Scope::model, decl);
    } else {
        decl.kind = is_component ? Kind::component : (keyword == "event" ? Kind::event : Kind::structure);
        if (!accept(";")) members(Scope::structure, decl);
    }
    return true;
}

bool Parser::model_part(Scope scope, Decl& decl) {
    if (is("on") && scope != Scope::track && is_name(1) && (is("(", 2) || at_body(2))) {
        handler(decl);
    } else if (scope != Scope::state && at_state() && accept("state")) {
        decl.kind = Kind::state;
        decl.name = name("a name");
        if (!ends_without_body(decl)) state_body(decl);
    } else if (is_name(1) && is("{", 2) && scope == Scope::model && accept("track")) {
        decl.kind = Kind::track;
        decl.name = name("a name");
        members(Scope::track, decl);
    } else if (scope == Scope::state ? (is("enter") && is("{", 1)) || (is("exit") && at_body(1))
                                     : scope == Scope::model && is("init") && at_body(1)) {
        decl.kind = is("init") ? Kind::init : (is("enter") ? Kind::enter : Kind::exit);
        decl.name = name("a name");
        if (!ends_without_body(decl)) decl.body = block();
    } else {
        return false;
    }
    return true;
}

bool Parser::at_body(std::size_t ahead) const { return is("{", ahead) || (is_in_extern_model_ && is(";", ahead)); }

/// `state s;` declares a variable of the type `state`, so a state always has braces.
bool Parser::at_state() const { return is_name(1) && (is("{", 2) || (is("with", 2) && is("{", 3))); }

bool Parser::ends_without_body(Decl& decl) {
    const bool has_outline = (decl.kind == Kind::state || decl.kind == Kind::task) && is("with") && is("{", 1);
    if (has_outline && !is_in_extern_model_)
        fail_foreign(peek().span, "`with` here", "it outlines a state or task of an `extern model`");
    if (!has_outline && (!is_in_extern_model_ || !is(";"))) return false;
    decl.modifiers |= Decl::is_hand_written;
    decl.body = ast::Stmt{.kind = ast::Stmt::Kind::block, .span = advance().span};
    return !has_outline;
}

void Parser::handler(Decl& decl) {
    advance();
    decl.kind = Kind::handler;
    decl.name = name("an event");
    if (accept("(")) {
        if (is(decl.name.text) && is_name(1)) advance();
        if (!is(")")) decl.parameters.push_back({.name = name("a name for the event")});
        expect(")");
    }
    if (!ends_without_body(decl)) decl.body = block();
}

void Parser::routine(Decl& decl) {
    decl.kind = accept("task") ? Kind::task : Kind::function;
    if (is("function") || is("func") || is("fn") || is("def")) {
        fail_foreign(peek().span, fmt::format("`{}`", peek().text), "begin with the result's type, or `void`");
    }
    if (decl.kind == Kind::function || !is_name() || !is("(", 1)) decl.result = type();
    decl.name = name("a name");
    expect("(");
    while (!is(")")) {
        ast::Variable parameter{.was = attributes()};
        parameter.is_inout = is("inout") && after_type(1) != 0 && is_name(after_type(1));
        if (parameter.is_inout) advance();
        if ((is("ref") || is("out")) && is_name(2))
            fail_foreign(peek().span, fmt::format("`{}`", peek().text), "write `inout`");
        parameter.type = type();
        if (is("&") || is("*"))
            fail_foreign(peek().span, "references or pointers", "write `inout` before the type to change the argument");
        parameter.name = name("the parameter's name");
        if (accept("=")) parameter.value = expression();
        decl.parameters.push_back(std::move(parameter));
        if (!accept(",")) break;
    }
    expect(")");
    if (decl.has(Decl::is_extern) && decl.kind == Kind::task && accept("with")) decl.progress = type();
    if (decl.has(Decl::is_extern) && !is("{")) return expect_semicolon();
    if (decl.has(Decl::is_extern)) fail_expected("`;`, since the game supplies the body");
    if (!ends_without_body(decl)) decl.body = block();
}

void Parser::members(Scope scope, Decl& decl) {
    const Span open = peek().span;
    expect("{");
    while (!at_block_end()) guarded_declaration(scope, decl.members);
    decl.members.shrink_to_fit();
    close_block(open);
}

void Parser::enum_members(Decl& decl) {
    expect("{");
    while (!is("}")) {
        Decl member{.comments = {comments_before(), {}}};
        member.comments.was = attributes();
        member.name = name("a member's name");
        if (accept("=")) member.variable.value = expression();
        const bool has_more = accept(",");
        member.comments.after = comment_after();
        decl.members.push_back(std::move(member));
        if (!has_more) break;
    }
    decl.members.shrink_to_fit();
    expect("}");
}

bool Parser::at_state_part() const {
    if ((is("enter") && is("{", 1)) || (is("exit") && at_body(1))) return true;
    const std::size_t on = is("override") ? 1 : 0;
    return is("on", on) && is_name(on + 1) && (is("(", on + 2) || at_body(on + 2));
}

void Parser::state_body(Decl& decl) {
    ast::Stmt body{.kind = ast::Stmt::Kind::block, .span = advance().span};
    while (!at_block_end()) {
        if (at_state_part()) {
            guarded_declaration(Scope::state, decl.members);
        } else {
            body.bodies.push_back(guarded_statement());
        }
    }
    body.bodies.shrink_to_fit();
    close_block(body.span);
    body.span = body.span.to(previous());
    decl.body = std::move(body);
}

}  // namespace migoi::compiler
