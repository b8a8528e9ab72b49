#include "compiler/format/format.hpp"

#include <gmock/gmock.h>

#include <random>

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
        {"f(/* a */1/* b */,! c);", "f(/* a */ 1 /* b */, !c);"},
    };
    for (const auto& [from, to] : cases) EXPECT_EQ(formatted("task t(){" + from + "}"), "task t() { " + to + " }\n");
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
    for (const fs::path& file : test_files("scripts", {".migoi"})) {
        SCOPED_TRACE(file);
        const std::string text = decode_text(read(file));
        const std::string once = formatted(text);
        ASSERT_EQ(tokens_of(once), tokens_of(text));
        ASSERT_EQ(formatted(once), once);
        ASSERT_EQ(without_comment_columns(formatted(disarranged(once))), without_comment_columns(once));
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
