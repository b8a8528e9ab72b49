// The parser's own class, whose parts are in the `parse_…` files.
#pragma once
#include "compiler/syntax/parse.hpp"

namespace migoi::compiler {

/// Limits that keep every later stage, and the C++ compiler, within its stack.
inline constexpr std::uint32_t max_nesting = 100;
inline constexpr std::uint32_t max_expression_height = 500;

class Parser {
public:
    Parser(Tokens tokens, Diagnostics& diagnostics) : tokens_(std::move(tokens)), diagnostics_(diagnostics) {}

    ast::Unit unit();
    Tokens take_tokens() { return std::move(tokens_); }

private:
    /// Thrown after an error, up to the statement or declaration that can be skipped.
    struct Abandoned {};

    /// Counts one level of nesting while it lives.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --parser_.nesting_; }

    private:
        Parser& parser_;
    };

    enum class Scope : std::uint8_t { file, structure, model, track, state };

    // parser.cpp: tokens, errors and comments.
    void pair_brackets();
    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool is(std::string_view text, std::size_t ahead = 0) const;
    [[nodiscard]] bool is_name(std::size_t ahead = 0) const;
    [[nodiscard]] bool at_block_end() const { return is("}") || peek().kind == Token::Kind::end; }
    [[nodiscard]] Span previous() const { return tokens_.tokens[at_ - 1].span; }
    [[nodiscard]] std::size_t after_brackets(std::size_t ahead) const;
    const Token& advance();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void expect_semicolon();
    void close_block(Span open);
    ast::Name name(std::string_view what);
    [[noreturn]] void fail_expected(std::string_view what, Code code = Code::expected);
    [[noreturn]] void fail_foreign(Span span, std::string_view what, std::string advice);
    void skip_broken(std::size_t start);
    std::vector<std::string> comments_before();
    std::string comment_after();

    // parse_types.cpp
    [[nodiscard]] std::size_t after_type(std::size_t ahead) const;
    ast::TypeName type();
    std::vector<ast::Variable> variables();
    void count_repeated(std::size_t tokens);

    // parse_expressions.cpp
    ast::Expr node(ast::Expr::Kind kind, Span start, std::vector<ast::Expr> operands, ast::Name name = {});
    [[nodiscard]] std::string peek_operator() const;
    ast::Name take_operator(const std::string& text);
    ast::Expr expression();
    ast::Expr conditional();
    ast::Expr binary(int lowest_precedence);
    ast::Expr unary();
    ast::Expr postfix();
    ast::Expr primary();
    ast::Expr word();
    ast::Expr literal();
    ast::Expr parenthesised();
    ast::Expr string();
    ast::Name plain_string(std::string_view what);
    ast::Expr object();
    ast::Expr wait();
    std::vector<ast::Expr> list(std::string_view close);

    // parse_statements.cpp
    ast::Stmt block();
    ast::Stmt guarded_statement();
    ast::Stmt statement();
    ast::Stmt unlabelled_statement();
    std::optional<ast::Stmt> contextual_statement();
    [[nodiscard]] bool at_variables() const;
    ast::Stmt simple_statement();
    ast::Stmt if_statement();
    ast::Stmt for_statement();
    ast::Stmt switch_statement();
    ast::Stmt switch_case();
    ast::Stmt jump();
    ast::Expr condition();
    void reject_foreign_statement();

    // parse_declarations.cpp
    void guarded_declaration(Scope scope, std::vector<ast::Decl>& out);
    void declaration(Scope scope, std::vector<ast::Decl>& out);
    void import();
    /// Gives the name from `@was`, if any. `@header` and `@test` are allowed if there is a `decl` to take them.
    std::string attributes(ast::Decl* decl = nullptr);
    void test_attribute(ast::Decl* decl);
    void refuse_unfit_test(Scope scope, ast::Decl& decl);
    void refuse_misplaced_header(ast::Decl& decl);
    std::vector<ast::Name> modifiers();
    void apply_modifiers(const std::vector<ast::Name>& words, Scope scope, ast::Decl& decl);
    bool type_declaration(ast::Decl& decl);
    bool model_part(Scope scope, ast::Decl& decl);
    void routine(ast::Decl& decl);
    void members(Scope scope, ast::Decl& decl);
    void enum_members(ast::Decl& decl);
    void state_body(ast::Decl& decl);
    void handler(ast::Decl& decl);
    [[nodiscard]] bool at_state_part() const;
    [[nodiscard]] bool at_state() const;
    [[nodiscard]] bool at_body(std::size_t ahead) const;
    /// Takes the `;` or `with` of a member that is written in C++. False if a block follows.
    bool ends_without_body(ast::Decl& decl);

    Tokens tokens_;
    Diagnostics& diagnostics_;
    std::size_t at_ = 0;
    std::size_t next_comment_ = 0;
    std::size_t repeated_tokens_ = 0;
    std::uint32_t nesting_ = 0;
    bool has_reported_end_ = false;
    bool is_in_extern_model_ = false;
    ast::Unit unit_;
};

}  // namespace migoi::compiler
