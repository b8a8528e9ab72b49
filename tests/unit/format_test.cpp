#include "compiler/format/format.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "compiler/shot/line.hpp"
#include "compiler/syntax/lexer.hpp"
#include "support/file_tests.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace migoi::testing {
namespace {

using namespace compiler;

std::string formatted(const std::string& text, decltype(&format_script) format = format_script) {
    const Sources sources{SourceFile("test", text)};
    Diagnostics diagnostics;
    const std::optional<std::string> result = format(sources, 0, diagnostics);
    return result ? *result : "error: " + errors_as_text(diagnostics, sources);
}

/// All that the parser sees, and the comments.
std::vector<std::string> tokens_of(const std::string& text) {
    const Sources sources{SourceFile("test", text)};
    Diagnostics diagnostics;
    const Tokens all = tokenise(sources, 0, diagnostics);
    std::vector<std::string> seen;
    for (const Token& token : all.tokens) {
        if (token.kind == Token::Kind::end) break;
        seen.push_back((token.starts_line ? "\n" : "") + std::string(token.text));
    }
    for (const Comment& comment : all.comments)
        seen.emplace_back(comment.text.substr(0, comment.text.find_last_not_of(" \t") + 1));
    return seen;
}

/// Without its indentation, and with other spaces between its tokens.
std::string disarranged(const std::string& text) {
    const Sources sources{SourceFile("test", text)};
    Diagnostics diagnostics;
    std::minstd_rand random(1);
    std::string out;
    std::size_t at = 0;
    int open_strings = 0;
    for (const Token& token : tokenise(sources, 0, diagnostics).tokens) {
        std::string gap = text.substr(at, token.span.begin - at);
        if (open_strings == 0 && !gap.empty() && gap.find('/') == std::string::npos)
            gap = gap.substr(0, gap.rfind('\n') + 1) + (random() % 2 == 0 ? "\t" : "   ");
        open_strings += int{token.kind == Token::Kind::string_begin} - int{token.kind == Token::Kind::string_end};
        out += gap + std::string(token.text);
        at = token.span.end;
    }
    return out;
}

/// The column of a comment after code is the one thing that the author chooses.
std::string without_comment_columns(const std::string& text) {
    std::string out;
    for (const std::string& line : lines_of(text)) {
        const std::size_t gap = line.find("  /", line.find_first_not_of(' '));
        out += gap == std::string::npos ? line : line.substr(0, line.find_last_not_of(' ', gap) + 1) + line.substr(gap);
        out += '\n';
    }
    return out;
}

/// With comments and line breaks between some of its tokens, which may make it mean something else, or nothing.
std::string littered(const std::string& text, unsigned seed) {
    constexpr std::array litter{"\n", "\n\n\n", "/*a*/", "   /* b\n c */ ", "//d\n", "\n// e \n", "\n/*f*/"};
    const Sources sources{SourceFile("test", text)};
    Diagnostics diagnostics;
    std::minstd_rand random(seed);
    std::string out;
    std::size_t at = 0;
    int open_strings = 0;
    Token::Kind last = Token::Kind::end;
    for (const Token& token : tokenise(sources, 0, diagnostics).tokens) {
        out += text.substr(at, token.span.begin - at);
        // These would mostly give syntax errors.
        const bool is_bound = (last != Token::Kind::symbol && token.kind == Token::Kind::word) || out.ends_with('>') ||
                              out.ends_with('/') || token.text == "{" || token.text == "++" || token.text == "--";
        if (open_strings == 0 && !is_bound && random() % 8 == 0) out += litter[random() % litter.size()];
        open_strings += int{token.kind == Token::Kind::string_begin} - int{token.kind == Token::Kind::string_end};
        out += token.text;
        at = token.span.end;
        last = token.kind;
    }
    return out;
}

/// The text of every such file in the project that is free of syntax errors. Only tests of errors may have any.
std::map<fs::path, std::string> project_files(const std::string& extension, decltype(&format_script) format) {
    std::map<fs::path, std::string> texts;
    for (const char* folder : {"bench", "editors/samples", "examples", "library", "tests"}) {
        for (const auto& entry : fs::recursive_directory_iterator(tests_folder().parent_path() / folder)) {
            if (entry.path().extension() != extension) continue;
            const std::string text = decode_text(read(entry.path()));
            if (!formatted(text, format).starts_with("error: ")) {
                texts[entry.path()] = text;
            } else {
                EXPECT_THAT(entry.path().generic_string(), ::testing::HasSubstr("tests/errors/"));
            }
        }
    }
    return texts;
}

/// All that a pattern's reader sees of its lines, and their comments.
std::vector<std::string> commands_of(const std::string& text) {
    Diagnostics diagnostics;
    pattern::Reporter reporter(diagnostics);
    std::vector<std::string> seen;
    for (const std::string& whole : lines_of(text)) {
        shot::Line line(whole, {0, 0, static_cast<std::uint32_t>(whole.size())}, reporter);
        std::string parts;
        while (!line.is_over()) parts += line.advance().text + " ";
        parts += pattern::trimmed(line.comment());
        if (!parts.empty()) seen.push_back(parts);
    }
    return seen;
}

TEST(Format, SpacesTokensByTheirMeaning) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x=a- -b*-c+ +d;", "x = a - -b * -c + +d;"},
        {"x=- -a;y=- --b;i ++;", "x = - -a; y = - --b; i++;"},
        {"map < int,map<id,int [ ]> > m;b=a<c&&a>=c>>1;m>>=2;",
         "map<int, map<id, int[]>> m; b = a < c && a >= c >> 1; m >>= 2;"},
        {"if(a)f (1 ,[2]) [0];else{return(1,2);}", "if (a) f(1, [2])[0]; else { return (1, 2); }"},
        {"outer :for(var i in 0 .. n)x=a?P { y :b?1:2 }:# \"q\";",
         "outer: for (var i in 0..n) x = a ? P{y: b ? 1 : 2} : #\"q\";"},
        {"for(;;){ }for(i=0;;i++);", "for (;;) {} for (i = 0; ; i++) ;"},
        {"every(2 frames){wait(n)frames;}print(\"{a+b}  {{\");",
         "every (2 frames) { wait (n) frames; } print(\"{a+b}  {{\");"},
        {"for(var i in 1. .. .5)f();", "for (var i in 1. .. .5) f();"},
        {"x=9.abs( )+9 . f();", "x = 9.abs() + 9 .f();"},
        {"f(/* a */1/* b */,! c);", "f(/* a */ 1 /* b */, !c);"},
    };
    for (const auto& [from, to] : cases) EXPECT_EQ(formatted("task t(){" + from + "}"), "task t() { " + to + " }\n");
    EXPECT_EQ(formatted("@ test  task t(){}\n  @test\n  private task u(){}"),
              "@test task t() {}\n@test\nprivate task u() {}\n");
    EXPECT_EQ(formatted("@was (\"B\")model A:C{private(int,int)f (){}on Hit (h){}}"),
              "@was(\"B\") model A : C { private (int, int) f() {} on Hit(h) {} }\n");
}

TEST(Format, IndentsByTheSyntax) {
    const std::string good = R"(// About it.
enum Mood {
    calm,   // at first
    angry,  // later
}

model Guard {
    @was("life")
    int hp;
    int sum(int first,
            int second)
    {
        for (var i in 0..9)
            if (i == first ||
                i == second)
                hp++;
            else
                hp--;
        switch (hp) {
            // The usual.
            case 1:
                hp = 2;
                hp = first +
                    second;
            default: {
                hp = 0;
            }
        }
        spawn Guard{
            hp: 1,
        };
        // Done.
    }
}
)";
    std::string flat = "\n\n";
    for (const std::string& line : lines_of(good))
        flat += line.substr(std::min(line.find_first_not_of(' '), line.size())) + (line.empty() ? "\n\n" : " \n");
    std::string expected = good;
    expected.replace(expected.find("calm,   //"), 10, "calm,  //");
    EXPECT_EQ(formatted(good), good);
    EXPECT_EQ(formatted(flat), expected);
}

TEST(Format, KeepsTheMeaningOfEveryScriptAndSettlesAtOnce) {
    const std::map<fs::path, std::string> scripts = project_files(".migoi", format_script);
    ASSERT_GT(scripts.size(), 200U);
    unsigned seed = 0;
    std::size_t readable_litter = 0;
    for (const auto& [file, text] : scripts) {
        SCOPED_TRACE(file);
        const std::string once = formatted(text);
        ASSERT_EQ(tokens_of(once), tokens_of(text));
        ASSERT_EQ(formatted(once), once);
        ASSERT_EQ(without_comment_columns(formatted(disarranged(once))), without_comment_columns(once));

        const std::string messy = littered(text, ++seed);
        const std::string tidied = formatted(messy);
        if (tidied.starts_with("error: ")) continue;
        ++readable_litter;
        ASSERT_EQ(tokens_of(tidied), tokens_of(messy));
        ASSERT_EQ(formatted(tidied), tidied);
    }
    EXPECT_GT(readable_litter, scripts.size() * 3 / 4);
}

TEST(Format, KeepsTheMeaningOfEveryPatternAndSettlesAtOnce) {
    const std::map<fs::path, std::string> patterns = project_files(".shot", format_shot);
    ASSERT_GT(patterns.size(), 10U);
    for (const auto& [file, text] : patterns) {
        SCOPED_TRACE(file);
        const std::string once = formatted(text, format_shot);
        EXPECT_EQ(commands_of(once), commands_of(text));
        EXPECT_EQ(formatted(once, format_shot), once);
        std::string shifted;
        for (const std::string& line : lines_of(once)) shifted += "\t\u3000 " + line + " \n";
        EXPECT_EQ(formatted(shifted, format_shot), once);
    }
}

TEST(Format, IndentsPatterns) {
    EXPECT_EQ(
        formatted(
            "\n PATTERN zig  \nloop\nif a\n\t// hi\nend = 1\n\n\n   else if b\nwait 1 // so\nend\nwait 1\nEnd\nend",
            format_shot),
        "PATTERN zig\n  loop\n    if a\n      // hi\n      end = 1\n\n    else if b\n      wait 1 // so\n    end\n    "
        "wait 1\n  End\nend\n");
}

TEST(Format, LeavesWhatItCannotReadToTheUser) {
    EXPECT_THAT(formatted("void f( {"), ::testing::StartsWith("error: test:1:9"));
    EXPECT_THAT(formatted("loop\nwait 1", format_shot), ::testing::HasSubstr("has no `end`"));
    EXPECT_EQ(formatted("\n \n"), "");
}

}  // namespace
}  // namespace migoi::testing
